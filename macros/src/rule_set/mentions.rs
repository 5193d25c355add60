//! Finds the fields that a constraint names, and binds them.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::parse::ParseStream;
use syn::visit_mut::{self, VisitMut};
use syn::{Error, Expr, ExprMacro, Macro, Pat, PatIdent, Result, Token, parse_quote};

use super::model::{Model, Rest, Rule};
use crate::field_path::FieldPath;
use crate::tokens::{at, keep_precedence, unraw};

pub struct Mentions<'a> {
    model: &'a Model,
    /// Each mention of a field. Within `macro_rules!`, two of one name may differ in hygiene.
    fields: Vec<(Ident, usize)>,
    contexts: Vec<Ident>,
    /// The first mention of every other name.
    strangers: Vec<Ident>,
    /// The names that the constraint binds itself.
    locals: Vec<Ident>,
}

impl<'a> Mentions<'a> {
    /// Also replaces each path such as `block.x` by one name.
    pub fn find(expression: &mut Expr, model: &'a Model) -> Result<Self> {
        let mut mentions = Self {
            model,
            fields: Vec::new(),
            contexts: Vec::new(),
            strangers: Vec::new(),
            locals: Vec::new(),
        };
        mentions.visit_expr_mut(expression);
        mentions
            .strangers
            .iter()
            .try_for_each(|name| mentions.check_stranger(name))?;
        Ok(mentions)
    }

    /// rustc would only say that it cannot find these.
    fn check_stranger(&self, name: &Ident) -> Result<()> {
        let is_skipped = matches!(&self.model.rest, Rest::Defaults(fields) if fields.iter().any(|(field, _)| field == name));
        let message = if self.locals.contains(name) {
            return Ok(());
        } else if is_skipped {
            format!(
                "field `{name}` has no rule, so a constraint cannot use it; pass it in the context"
            )
        } else if name == "context" && self.model.errors.is_empty() {
            "this rule set has no context; declare one with `#[rule_set(context = Type)]`"
                .to_owned()
        } else if name == "self" {
            "a constraint names a field without `self.`".to_owned()
        } else {
            return Ok(());
        };
        Err(Error::new_spanned(name, message))
    }

    /// Whether a part of the constraint is surely just a field, and not a local of its name.
    pub fn is_field(&self, expression: &Expr) -> bool {
        FieldPath::from_expression(expression).is_some_and(|FieldPath { head, tail }| {
            tail.is_empty()
                && !self.locals.contains(&head)
                && self.fields.iter().any(|(name, _)| *name == head)
        })
    }

    pub fn has_context(&self) -> bool {
        !self.contexts.is_empty()
    }

    pub fn fields(&self) -> Vec<usize> {
        let mut fields: Vec<_> = self.fields.iter().map(|(_, field)| *field).collect();
        fields.sort_unstable();
        fields.dedup();
        fields
    }

    /// `expression` in a scope that has all that was mentioned.
    pub fn around(&self, expression: &Expr) -> TokenStream {
        // The values are read outside that scope, where no field's name can hide one of ours.
        let (mut reads, mut bindings) = (TokenStream::new(), TokenStream::new());
        for field in self.fields() {
            let (read, value) = (
                format_ident!("__constune_value_{field}"),
                self.model.rules[field].value(field),
            );
            let mentions = self.fields.iter().filter(|(_, index)| *index == field);
            reads.extend(quote!(let #read = #value;));
            bindings.extend(bind(
                &mentions.map(|(name, _)| name).collect::<Vec<_>>(),
                &read,
            ));
        }
        if self.has_context() {
            let read = format_ident!("__constune_context");
            reads.extend(quote!(let #read = __context;));
            bindings.extend(bind(&self.contexts.iter().collect::<Vec<_>>(), &read));
        }
        quote!(#reads { #bindings #expression })
    }

    /// Notes a name, and tells whether it is a field or the context.
    fn note(&mut self, name: &Ident) -> bool {
        if let Some(field) = field_at(&self.model.rules, &FieldPath::of(name.clone())) {
            self.fields.push((name.clone(), field));
        } else if name == "context" && self.model.options.context.is_some() {
            self.contexts.push(name.clone());
        } else {
            return false;
        }
        true
    }

    /// Moves every mention of a name to the place of the first, so that a misspelt one is one error.
    fn note_stranger(&mut self, name: &mut Ident) {
        match self.strangers.iter().find(|first| *first == name) {
            Some(_) if self.locals.contains(name) => {}
            Some(first) => name.set_span(name.span().located_at(first.span())),
            None => self.strangers.push(name.clone()),
        }
    }

    /// Any name in the arguments of an unknown macro may be a field.
    fn scan(&mut self, tokens: TokenStream) {
        let mut dots = 0;
        for token in tokens {
            match &token {
                TokenTree::Group(group) => self.scan(group.stream()),
                TokenTree::Ident(name) if dots != 1 => drop(self.note(name)),
                _ => {}
            }
            dots = if matches!(token, TokenTree::Punct(punct) if punct.as_char() == '.') {
                dots + 1
            } else {
                0
            };
        }
    }
}

impl VisitMut for Mentions<'_> {
    fn visit_expr_mut(&mut self, expression: &mut Expr) {
        keep_precedence(expression);
        expand_matches(expression);
        if let Some(path) =
            FieldPath::from_expression(expression).filter(|path| !path.tail.is_empty())
            && let Some(field) = field_at(&self.model.rules, &path)
        {
            let alias = format_ident!("__constune_field_{field}", span = at(path.head.span()));
            *expression = parse_quote!(#alias);
            self.fields.push((alias, field));
            return;
        }
        match expression {
            Expr::Path(path) if path.qself.is_none() && path.path.get_ident().is_some() => {
                let name = &mut path.path.segments[0].ident;
                if !self.note(name) {
                    self.note_stranger(name);
                }
            }
            // What is called is a function, even if a field has its name.
            Expr::Call(call) if matches!(*call.func, Expr::Path(_)) => {
                call.args
                    .iter_mut()
                    .for_each(|argument| self.visit_expr_mut(argument));
            }
            _ => visit_mut::visit_expr_mut(self, expression),
        }
    }

    fn visit_macro_mut(&mut self, call: &mut Macro) {
        self.scan(call.tokens.clone());
    }

    fn visit_pat_ident_mut(&mut self, pattern: &mut PatIdent) {
        self.locals.push(pattern.ident.clone());
        visit_mut::visit_pat_ident_mut(self, pattern);
    }
}

fn field_at(rules: &[Rule], path: &FieldPath) -> Option<usize> {
    rules.iter().position(|rule| rule.path == *path)
}

/// Binds each of one or more mentions of a name.
fn bind(names: &[&Ident], value: &Ident) -> TokenStream {
    let first = names[0];
    let spelling = unraw(first);
    let is_snake_case =
        !spelling.contains(char::is_uppercase) && !spelling.trim_matches('_').contains("__");
    let allow = (!is_snake_case).then(|| quote!(#[allow(non_snake_case)]));
    // `let` cannot shadow a const or a static, but it can shadow this function, which shadows them.
    let mut shield = first.clone();
    shield.set_span(Span::call_site());
    quote! {
        fn #shield() {}
        #(#allow let #names = #value; let _ = #names;)*
    }
}

/// Writes out `matches!`, so that the fields and operators in it are seen like any others.
fn expand_matches(expression: &mut Expr) {
    let Expr::Macro(ExprMacro { mac: call, .. }) = expression else {
        return;
    };
    let path = call.path.to_token_stream().to_string().replace(' ', "");
    if !matches!(
        path.trim_start_matches("::"),
        "matches" | "core::matches" | "std::matches"
    ) {
        return;
    }
    let expanded = call.parse_body_with(|input: ParseStream| {
        let value: Expr = input.parse()?;
        input.parse::<Token![,]>()?;
        let pattern = Pat::parse_multi_with_leading_vert(input)?;
        let guard = input
            .parse::<Option<Token![if]>>()?
            .map(|_| input.parse::<Expr>())
            .transpose()?;
        input.parse::<Option<Token![,]>>()?;
        let guard = guard.iter();
        syn::parse2(quote!((match (#value) { #pattern #(if #guard)* => true, _ => false })))
    });
    if let Ok(expanded) = expanded {
        *expression = expanded;
    }
}
