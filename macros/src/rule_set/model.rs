//! A rule set, however it was declared.

use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};
use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, Expr, Generics, Lifetime, Type, TypeReference};

use super::constraint::Constraint;
use crate::field_path::FieldPath;
use crate::options::Options;
use crate::tokens::{Errors, ends};

pub struct Model {
    pub name: Ident,
    /// Refused unless empty, but the stand-in impl needs them.
    pub generics: Generics,
    pub config: TokenStream,
    pub options: Options,
    pub rules: Vec<Rule>,
    pub rest: Rest,
    pub constraints: Vec<Constraint>,
    pub errors: Errors,
}

pub struct Rule {
    pub path: FieldPath,
    /// `rule_set!` does not see the field's type.
    pub field_type: Option<Type>,
    /// `None` for every value of a bool or an enum.
    pub sequence: Option<Type>,
}

/// Where the fields without a rule come from.
pub enum Rest {
    Defaults(Vec<(Ident, Type)>),
    Base(Box<Expr>),
}

impl Model {
    /// A model with no rules yet.
    pub fn new(name: Ident, config: TokenStream, attributes: &[Attribute]) -> Self {
        let mut errors = Errors::default();
        let options = Options::with_context(attributes, &mut errors);
        for attribute in attributes
            .iter()
            .filter(|attribute| attribute.path().is_ident("rule"))
        {
            errors.add(
                attribute,
                "`#[rule]` belongs on a field; a constraint is `#[require(..)]`",
            );
        }
        let (generics, rest) = (Generics::default(), Rest::Defaults(Vec::new()));
        Self {
            name,
            generics,
            config,
            options,
            rules: Vec::new(),
            rest,
            constraints: Vec::new(),
            errors,
        }
    }

    /// Adds the constraints, once the rules are known, and checks the whole.
    pub fn finish(mut self, attributes: &[Attribute]) -> Self {
        if self.rules.is_empty() && self.errors.is_empty() {
            self.errors.add(
                &self.name,
                "a rule set needs at least one field with a rule",
            );
        }
        self.check_context();
        for attribute in attributes
            .iter()
            .filter(|attribute| attribute.path().is_ident("require"))
        {
            let constraint = Constraint::new(attribute, &self);
            self.constraints.extend(self.errors.keep(constraint));
        }
        self
    }

    fn check_context(&mut self) {
        let Some(context) = &mut self.options.context else {
            return;
        };
        let mut borrows = Borrows(false);
        let written = context.clone();
        borrows.visit_type_mut(context);
        if borrows.0 {
            self.errors.add(written, "a context cannot borrow: `space` takes it by reference, so name a type without a lifetime");
        }
        if let Some(rule) = self.rules.iter().find(|rule| rule.path.head == "context") {
            self.errors.add(
                &rule.path,
                "a field cannot be named `context` in a rule set that has a context",
            );
        }
    }
}

/// The error for a field that is given a second rule.
pub fn two_rules(field: impl std::fmt::Display) -> String {
    format!("field `{field}` has two rules; to use the values of both, write `Join<A, B>`")
}

/// Finds the lifetimes in a type, and makes them `'static` for the stand-in impl.
struct Borrows(bool);

impl VisitMut for Borrows {
    fn visit_lifetime_mut(&mut self, lifetime: &mut Lifetime) {
        self.0 |= lifetime.ident != "static";
        *lifetime = Lifetime::new("'static", lifetime.span());
    }

    fn visit_type_reference_mut(&mut self, reference: &mut TypeReference) {
        reference
            .lifetime
            .get_or_insert_with(|| Lifetime::new("'_", reference.and_token.span));
        visit_mut::visit_type_reference_mut(self, reference);
    }

    // These bind lifetimes of their own.

    fn visit_type_fn_ptr_mut(&mut self, _: &mut syn::TypeFnPtr) {}

    fn visit_trait_bound_mut(&mut self, _: &mut syn::TraitBound) {}
}

impl Rule {
    /// The field of `*__config`. Always the same tokens, so that rustc merges the errors for a bad one.
    pub fn place(&self) -> TokenStream {
        let path = &self.path;
        quote_spanned!(ends(path).0=> (*__config).#path)
    }

    /// The `FieldType` of the field.
    pub fn type_proof(&self) -> TokenStream {
        if let Some(field_type) = &self.field_type {
            return quote!(__constune::field_type::<#field_type>());
        }
        let place = self.place();
        quote_spanned! {ends(&self.path).0=>
            __constune::type_of(|__config: &<Self as __constune::RuleSet>::Config| #place)
        }
    }

    /// The value of the field, given the `__bits` of all.
    pub fn value(&self, index: usize) -> TokenStream {
        let proof = self.type_proof();
        quote!(#proof.decode(__bits[#index]))
    }
}
