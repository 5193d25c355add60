//! A `#[require]`, from its attribute to a function.

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use quote::{format_ident, quote};
use syn::parse::ParseStream;
use syn::visit_mut::VisitMut;
use syn::{Attribute, Error, Expr, Result, Token};

use super::mentions::Mentions;
use super::model::Model;
use super::operators::{Operators, without_parentheses};

pub struct Constraint {
    /// The fields that it reads, ascending.
    pub fields: Vec<usize>,
    /// Whether it can prune kernels.
    pub is_const: bool,
    text: String,
    canonical_tokens: String,
    body: TokenStream,
}

impl Constraint {
    pub fn new(attribute: &Attribute, model: &Model) -> Result<Self> {
        let (mut expression, runtime) = parse(attribute)?;
        let written = &attribute.meta.require_list()?.tokens;
        let text = text(written, runtime);

        let mentions = Mentions::find(&mut expression, model)?;
        let is_const = !runtime && !mentions.has_context();
        Operators {
            text: &text,
            is_const,
            mentions: &mentions,
        }
        .visit_expr_mut(&mut expression);
        let body = mentions.around(without_parentheses(&expression));

        let canonical_tokens = canonical(without_marker(written, runtime));
        Ok(Self {
            fields: mentions.fields(),
            is_const,
            text,
            canonical_tokens,
            body,
        })
    }

    /// The inherent function that tests constraint number `index`. It is inherent so that it can be
    /// `const`, and so that the expression can say `Self`.
    pub fn function(&self, index: usize) -> TokenStream {
        let (name, body) = (function_name(index), &self.body);
        let (constness, context) = if self.is_const {
            (quote!(const), quote!())
        } else {
            (
                quote!(),
                quote!(__context: &<Self as __constune::RuleSet>::Context),
            )
        };
        quote! {
            #[inline(always)]
            #constness fn #name(__bits: &[__constune::u64], #context) -> __constune::bool {
                #body
            }
        }
    }

    /// A call of that function on `bits` and, if it needs it, `__context`.
    pub fn call(&self, index: usize, bits: &TokenStream) -> TokenStream {
        let name = function_name(index);
        let context = (!self.is_const).then(|| quote!(__context));
        quote!(Self::#name(#bits, #context))
    }

    pub fn description(&self) -> TokenStream {
        let Self {
            text,
            canonical_tokens,
            fields,
            ..
        } = self;
        quote!(__constune::Constraint { text: #text, tokens: #canonical_tokens, fields: &[#(#fields),*] })
    }
}

fn function_name(index: usize) -> Ident {
    format_ident!("__constune_constraint_{index}")
}

/// The expression, and whether it is marked `runtime`.
fn parse(attribute: &Attribute) -> Result<(Expr, bool)> {
    const USAGE: &str = "expected `#[require(condition)]` or `#[require(condition, runtime)]`";
    if !attribute
        .meta
        .require_list()
        .is_ok_and(|list| !list.tokens.is_empty())
    {
        return Err(Error::new_spanned(&attribute.meta, USAGE));
    }
    attribute.parse_args_with(|input: ParseStream| {
        let expression = input.parse()?;
        let has_comma = input.parse::<Option<Token![,]>>()?.is_some();
        let runtime = has_comma
            && input
                .cursor()
                .ident()
                .is_some_and(|(word, _)| word == "runtime");
        if runtime {
            input.parse::<Ident>()?;
            input.parse::<Option<Token![,]>>()?;
        }
        if !input.is_empty() {
            return Err(input.error(format!("{USAGE}; give each condition its own attribute")));
        }
        Ok((expression, runtime))
    })
}

/// The expression as it was written, on one line. Only the untouched stream remembers its spacing.
fn text(written: &TokenStream, runtime: bool) -> String {
    let text = written
        .to_string()
        .lines()
        .map(str::trim)
        .collect::<Vec<_>>()
        .join(" ");
    let separators = [' ', ','];
    let text = text.trim_end_matches(separators);
    let text = text
        .strip_suffix("runtime")
        .filter(|_| runtime)
        .unwrap_or(text);
    text.trim_end_matches(separators).to_owned()
}

fn without_marker(written: &TokenStream, runtime: bool) -> Vec<TokenTree> {
    let mut tokens: Vec<_> = written.clone().into_iter().collect();
    tokens.pop_if(|token| matches!(token, TokenTree::Punct(punct) if punct.as_char() == ','));
    tokens.truncate(tokens.len() - if runtime { 2 } else { 0 });
    tokens
}

/// Each token with a space after it. Fingerprints hash this, so it must not depend on rustc's printer.
fn canonical(tokens: Vec<TokenTree>) -> String {
    let spell = |token| match token {
        TokenTree::Group(group) => {
            let inner: Vec<_> = group.stream().into_iter().collect();
            let (open, close) = match group.delimiter() {
                Delimiter::None if inner.len() == 1 => ("", ""),
                // What `macro_rules!` substitutes binds as if in parentheses.
                Delimiter::Parenthesis | Delimiter::None => ("( ", ") "),
                Delimiter::Brace => ("{ ", "} "),
                Delimiter::Bracket => ("[ ", "] "),
            };
            format!("{open}{}{close}", canonical(inner))
        }
        other => format!("{other} "),
    };
    tokens.into_iter().map(spell).collect()
}
