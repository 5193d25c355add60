//! Reads an item of `specialize!`.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::ToTokens;
use syn::parse::{Parse, ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{
    Attribute, Error, Expr, Generics, Result, Token, Type, Visibility, braced, parenthesized,
};

use super::arguments::{self, Derived};
use crate::field_path::FieldPath;
use crate::options::{Options, is_options};
use crate::tokens::Errors;

const PARAMETER_TYPES: [&str; 11] = [
    "usize", "u8", "u16", "u32", "u64", "isize", "i8", "i16", "i32", "i64", "bool",
];

/// `fn name<T>(RuleSet { field: type, … }) -> Kernel = expression;`
pub struct Specialization {
    pub attributes: Vec<Attribute>,
    pub options: Options,
    pub visibility: Visibility,
    pub name: Ident,
    pub generics: Generics,
    pub rule_set: Type,
    pub parameters: Vec<Parameter>,
    pub kernel_type: Type,
    /// With a const parameter in the place of each field and each derived argument.
    pub kernel: Expr,
    pub derived: Vec<Derived>,
    pub errors: Errors,
}

/// A field, and the primitive type of the const parameter that it becomes.
pub struct Parameter {
    pub path: FieldPath,
    pub primitive: Ident,
}

impl Parse for Specialization {
    fn parse(input: ParseStream) -> Result<Self> {
        let mut errors = Errors::default();
        let mut attributes = input.call(Attribute::parse_outer)?;
        let options = Options::without_context(&attributes, &mut errors);
        attributes.retain(|attribute| !is_options(attribute));
        let visibility = input.parse()?;
        input.parse::<Token![fn]>()?;
        let name = input.parse()?;
        let mut generics: Generics = input.parse()?;
        if let Some(lifetime) = generics.lifetimes().next() {
            errors.add(lifetime, "`specialize!` takes no lifetime; let the kernel type bind it, as `fn(&[f32])` does");
        }

        let (argument, fields);
        parenthesized!(argument in input);
        let rule_set = argument.parse()?;
        if argument.is_empty() || !argument.peek(syn::token::Brace) {
            return Err(argument.error(
                "expected a rule set and its fields, as in `Tile { mr: usize, nr: usize }`",
            ));
        }
        braced!(fields in argument);
        let parameters = errors
            .keep(parameters(fields.parse()?, &rule_set))
            .unwrap_or_default();

        input.parse::<Token![->]>()?;
        let kernel_type = input.parse()?;
        generics.where_clause = input.parse()?;
        input.parse::<Token![=]>()?;
        let mut kernel = errors.keep(kernel(input)).unwrap_or(Expr::PLACEHOLDER);
        let derived = arguments::substitute(&mut kernel, &parameters, &mut errors);
        Ok(Self {
            attributes,
            options,
            visibility,
            name,
            generics,
            rule_set,
            parameters,
            kernel_type,
            kernel,
            derived,
            errors,
        })
    }
}

/// The expression up to the next `;`.
fn kernel(input: ParseStream) -> Result<Expr> {
    let mut tokens = TokenStream::new();
    while !input.is_empty() && input.parse::<Option<Token![;]>>()?.is_none() {
        tokens.extend([input.parse::<TokenTree>()?]);
    }
    syn::parse2(tokens).map_err(|error| {
        let usage = "write the kernel with `::<`, and an expression in braces, as in `gemm::<mr, { nr / 8 }>`";
        Error::new(error.span(), format!("{error}; {usage}"))
    })
}

fn parameters(list: TokenStream, rule_set: &Type) -> Result<Vec<Parameter>> {
    let parameters: Vec<Parameter> = Punctuated::<_, Token![,]>::parse_terminated
        .parse2(list)?
        .into_iter()
        .collect();
    if parameters.is_empty() {
        return Err(Error::new_spanned(
            rule_set,
            "list at least one field, as in `Tile { mr: usize }`",
        ));
    }
    for (i, Parameter { path, .. }) in parameters.iter().enumerate() {
        if parameters[..i].iter().any(|earlier| earlier.path == *path) {
            return Err(Error::new_spanned(
                path,
                format!("field `{path}` is listed more than once"),
            ));
        }
    }
    Ok(parameters)
}

impl Parse for Parameter {
    fn parse(input: ParseStream) -> Result<Self> {
        let path: FieldPath = input.parse()?;
        if input.parse::<Option<Token![:]>>()?.is_none() {
            let message = format!(
                "field `{path}` needs the type of its const parameter, as in `{path}: usize`"
            );
            return Err(Error::new_spanned(path, message));
        }
        let written = input.parse::<Type>()?.into_token_stream();
        match syn::parse2::<Ident>(written.clone()) {
            Ok(primitive) if PARAMETER_TYPES.iter().any(|name| primitive == name) => {
                Ok(Self { path, primitive })
            }
            _ => {
                let message = format!(
                    "field `{path}`: `{written}` cannot be its const parameter's type; \
                     write `bool` or an integer type of up to 64 bits, which for an enum takes the discriminant"
                );
                Err(Error::new_spanned(written, message))
            }
        }
    }
}
