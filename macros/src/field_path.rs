//! The name of a field: `mr`, or `block.x` in a nested struct.

use std::fmt;

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::parse::{Parse, ParseStream};
use syn::{Error, Expr, Member, Result};

use crate::tokens::unraw;

#[derive(Clone)]
pub struct FieldPath {
    pub head: Ident,
    pub tail: Vec<Member>,
}

impl FieldPath {
    pub fn of(head: Ident) -> Self {
        Self {
            head,
            tail: Vec::new(),
        }
    }

    /// The path that an expression consists of, if it is one.
    pub fn from_expression(expression: &Expr) -> Option<Self> {
        match expression {
            Expr::Path(path) if path.qself.is_none() => {
                path.path.get_ident().cloned().map(Self::of)
            }
            Expr::Group(group) => Self::from_expression(&group.expr),
            Expr::Field(access) => {
                let mut path = Self::from_expression(&access.base)?;
                path.tail.push(access.member.clone());
                Some(path)
            }
            _ => None,
        }
    }
}

impl PartialEq for FieldPath {
    fn eq(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }
}

impl Parse for FieldPath {
    fn parse(input: ParseStream) -> Result<Self> {
        // As an expression, because the lexer takes the end of `pair.0.1` for a float.
        let expression = input.parse()?;
        Self::from_expression(&expression).ok_or_else(|| {
            Error::new_spanned(
                expression,
                "expected the name of a field, such as `mr` or `block.x`",
            )
        })
    }
}

impl ToTokens for FieldPath {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let Self { head, tail } = self;
        tokens.extend(quote!(#head #(.#tail)*));
    }
}

/// As in config text.
impl fmt::Display for FieldPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&unraw(&self.head))?;
        self.tail.iter().try_for_each(|member| match member {
            Member::Named(name) => write!(f, ".{}", unraw(name)),
            Member::Unnamed(index) => write!(f, ".{}", index.index),
        })
    }
}
