//! Reads a struct with `#[derive(RuleSet)]`.

use proc_macro2::Ident;
use quote::quote;
use syn::parse::ParseStream;
use syn::{Attribute, Data, DataStruct, DeriveInput, Error, Field, Fields, Meta, Result, Type};

use super::model::{Model, Rest, Rule, two_rules};
use crate::field_path::FieldPath;

enum Marking {
    Sequence(Box<Type>),
    Every,
    Skip,
}

pub fn model(input: &DeriveInput) -> Model {
    let mut model = Model::new(input.ident.clone(), quote!(Self), &input.attrs);
    model.generics = input.generics.clone();
    let fields = match named_fields(input) {
        Ok(fields) => fields,
        Err(error) => {
            model.errors.keep::<()>(Err(error));
            return model;
        }
    };
    let mut skipped = Vec::new();
    for (field, name) in fields
        .iter()
        .filter_map(|field| Some((field, field.ident.clone()?)))
    {
        let sequence = match model.errors.keep(marking(field, &name)) {
            Some(Marking::Sequence(sequence)) => Some(*sequence),
            Some(Marking::Every) | None => None,
            Some(Marking::Skip) => {
                skipped.push((name, field.ty.clone()));
                continue;
            }
        };
        model.rules.push(Rule {
            path: FieldPath::of(name),
            field_type: Some(field.ty.clone()),
            sequence,
        });
    }
    model.rest = Rest::Defaults(skipped);
    model.finish(&input.attrs)
}

fn named_fields(input: &DeriveInput) -> Result<&Fields> {
    let message = match &input.data {
        Data::Struct(DataStruct {
            fields: fields @ Fields::Named(_),
            ..
        }) if input.generics.params.is_empty() => {
            return Ok(fields);
        }
        Data::Struct(DataStruct {
            fields: Fields::Named(_),
            ..
        }) => {
            let message = "`RuleSet` cannot be derived for a generic struct; declare one instance of it with `rule_set!`";
            return Err(Error::new_spanned(&input.generics, message));
        }
        Data::Enum(_) => "`RuleSet` can be derived only for a struct; an enum derives `Choice`",
        _ => "`RuleSet` can be derived only for a struct with named fields",
    };
    Err(Error::new_spanned(&input.ident, message))
}

fn marking(field: &Field, name: &Ident) -> Result<Marking> {
    for attribute in &field.attrs {
        if let Some(misplaced) = ["require", "rule_set"]
            .iter()
            .find(|name| attribute.path().is_ident(name))
        {
            return Err(Error::new_spanned(
                attribute,
                format!("`#[{misplaced}]` belongs on the struct, not on a field"),
            ));
        }
    }
    let mut rules = field
        .attrs
        .iter()
        .filter(|attribute| attribute.path().is_ident("rule"));
    match (rules.next(), rules.next()) {
        (Some(rule), None) => parse_rule(rule),
        (_, Some(second)) => Err(Error::new_spanned(second, two_rules(name))),
        (None, _) => {
            let message = format!(
                "field `{name}` has no rule; add a sequence such as `#[rule(Span<1, 8>)]`, \
                 `#[rule]` for a bool or an enum, or `#[rule(skip)]`"
            );
            Err(Error::new_spanned(name, message))
        }
    }
}

fn parse_rule(attribute: &Attribute) -> Result<Marking> {
    if let Meta::Path(_) = attribute.meta {
        return Ok(Marking::Every);
    }
    let marking = attribute.parse_args_with(|input: ParseStream| {
        let sequence: Type = input.parse()?;
        input.parse::<Option<syn::Token![,]>>()?;
        Ok(match &sequence {
            Type::Path(path) if path.path.is_ident("skip") => Marking::Skip,
            _ => Marking::Sequence(Box::new(sequence)),
        })
    });
    let usage = "expected `#[rule(S)]` with one sequence type such as `Span<1, 8>` or `Sequence<1, 3, 7>`, `#[rule]` or `#[rule(skip)]`";
    marking.map_err(|_| Error::new_spanned(&attribute.meta, usage))
}
