//! Writes the impls and the checks of a rule set.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};

use super::model::{Model, Rest, Rule};
use super::nest;
use crate::tokens::{call_at, ends};

/// What differs between a rule set and the stand-in for a refused one.
#[derive(Default)]
struct Parts {
    context: TokenStream,
    field_count: usize,
    constraint_count: usize,
    fields: TokenStream,
    constraints: TokenStream,
    read: TokenStream,
    write: TokenStream,
    build: TokenStream,
    holds: TokenStream,
    nests: Option<TokenStream>,
    functions: TokenStream,
    admits: TokenStream,
    checks: TokenStream,
}

pub fn rule_set(model: &Model) -> TokenStream {
    let parts = if model.errors.is_empty() {
        Parts::of(model)
    } else {
        Parts::stand_in(model)
    };
    let Parts {
        context,
        field_count,
        constraint_count,
        fields,
        constraints,
        read,
        write,
        build,
        holds,
        nests,
        functions,
        admits,
        checks,
    } = parts;
    let (name, config, import) = (&model.name, &model.config, model.options.import());
    let (impl_generics, type_generics, where_clause) = model.generics.split_for_impl();
    let this = quote!(<Self as __constune::RuleSet>);
    let plan = |order| quote!(__constune::PlanStorage::<#field_count, #constraint_count>::#order(#this::__FIELDS, #this::__CONSTRAINTS));
    let (walk_order, pruning_order) = (plan(quote!(walk_order)), plan(quote!(pruning_order)));
    quote! {
        // Clippy would judge the constraints in their rewritten form.
        #[allow(deprecated, clippy::all, clippy::pedantic, clippy::nursery)]
        const _: () = {
            #import
            #checks

            #[automatically_derived]
            impl #impl_generics __constune::RuleSet for #name #type_generics #where_clause {
                type Config = #config;
                type Context = #context;
                type __Bits = [__constune::u64; #field_count];

                const __FIELDS: &'static [__constune::Field] = #fields;
                const __CONSTRAINTS: &'static [__constune::Constraint] = &[#constraints];
                const __FIRST: Self::__Bits = __constune::first_bits(#this::__FIELDS);
                const __WALK_ORDER: __constune::Plan<'static> = const { &#walk_order }.plan();
                const __PRUNING_ORDER: __constune::Plan<'static> = const { &#pruning_order }.plan();

                #[inline]
                fn __read(__config: &Self::Config) -> Self::__Bits {
                    [#read]
                }

                #[inline]
                fn __write(__config: &mut Self::Config, __bits: &Self::__Bits) {
                    #write
                }

                #[inline]
                fn __build(__bits: &Self::__Bits) -> Self::Config {
                    #build
                }

                #[inline]
                fn __holds(__index: __constune::usize, __bits: &[__constune::u64], __context: &Self::Context) -> __constune::bool {
                    match __index { #holds _ => true }
                }

                #nests
            }

            #[automatically_derived]
            impl #impl_generics #name #type_generics #where_clause {
                #functions

                #[doc(hidden)]
                pub const fn __constune_admits(__given: &[(__constune::usize, __constune::u64)]) -> __constune::bool {
                    let (__bits, __known) = __constune::bind::<#field_count>(__given);
                    #admits
                    true
                }
            }
        };
    }
}

impl Parts {
    /// No fields, and the errors in their place, so that uses of the type add no errors of their own.
    fn stand_in(model: &Model) -> Self {
        let errors = model.errors.to_expression();
        // Naming them keeps their imports in use.
        let sequences = model.rules.iter().filter_map(|rule| rule.sequence.as_ref());
        // The mistake may be the context's declaration, so none must not mean `()`.
        let unknown = quote!(__constune::Checked<(), { const __UNKNOWN: __constune::usize = #errors; __UNKNOWN }>);
        let context = model
            .options
            .context
            .as_ref()
            .map_or(unknown, ToTokens::to_token_stream);
        Self {
            fields: quote!({ #(let _: &#sequences;)* #errors }),
            context,
            build: quote!(loop {}),
            ..Self::default()
        }
    }

    fn of(model: &Model) -> Self {
        let fields = model.rules.iter().map(describe);
        let mut parts = Self {
            context: model
                .options
                .context
                .as_ref()
                .map_or_else(|| quote!(()), ToTokens::to_token_stream),
            field_count: model.rules.len(),
            constraint_count: model.constraints.len(),
            fields: quote!(&[#(#fields),*]),
            build: build(model),
            nests: nest::methods(model),
            checks: checks(model),
            ..Self::default()
        };
        for (index, rule) in model.rules.iter().enumerate() {
            let (proof, place, value) = (rule.type_proof(), rule.place(), rule.value(index));
            parts.read.extend(quote!(#proof.encode(#place),));
            parts.write.extend(quote!(#place = #value;));
        }
        for (index, constraint) in model.constraints.iter().enumerate() {
            let (description, call) = (
                constraint.description(),
                constraint.call(index, &quote!(__bits)),
            );
            parts.constraints.extend(quote!(#description,));
            parts.holds.extend(quote!(#index => #call,));
            parts.functions.extend(constraint.function(index));
            if constraint.is_const {
                let (fields, call) = (&constraint.fields, constraint.call(index, &quote!(&__bits)));
                parts
                    .admits
                    .extend(quote!(if #(__known[#fields] &&)* !#call { return false; }));
            }
        }
        parts
    }
}

fn describe(rule: &Rule) -> TokenStream {
    let (proof, name) = (rule.type_proof(), rule.path.to_string());
    let values = match &rule.sequence {
        Some(sequence) => quote!(Some(<#sequence as __constune::Seq>::VALUES)),
        None => quote!(None),
    };
    quote!(__constune::Field::new(#proof, #name, __constune::Option::#values))
}

/// Items that are not generic, so that `cargo check` evaluates them even if nothing uses the type.
fn checks(model: &Model) -> TokenStream {
    let name = &model.name;
    let fields = quote!(<#name as __constune::RuleSet>::__FIELDS);
    let field_checks = model.rules.iter().enumerate().map(|(index, rule)| {
        let source = rule
            .sequence
            .as_ref()
            .map_or(&rule.path as &dyn ToTokens, |sequence| sequence);
        call_at(
            source,
            quote!(__constune::check_field),
            quote!(&#fields[#index]),
        )
    });
    let size_check = call_at(name, quote!(__constune::check_size), fields.clone());
    quote! {
        #(const _: () = #field_checks;)*
        const _: () = #size_check;
    }
}

fn build(model: &Model) -> TokenStream {
    let skipped = match &model.rest {
        Rest::Defaults(skipped) => skipped,
        // Struct update syntax would fail on private fields and on `#[non_exhaustive]`.
        Rest::Base(base) => {
            return quote! {
                let mut __config: Self::Config = #base;
                <Self as __constune::RuleSet>::__write(&mut __config, __bits);
                __config
            };
        }
    };
    let ruled = model.rules.iter().enumerate().map(|(index, rule)| {
        let (name, value) = (&rule.path, rule.value(index));
        quote!(#name: #value,)
    });
    let skipped = skipped
        .iter()
        .map(|(name, of_type)| quote!(#name: <#of_type as __constune::Default>::default(),));
    let fields: TokenStream = ruled.chain(skipped).collect();
    if model.rules.iter().all(|rule| rule.field_type.is_some()) {
        return quote!(Self { #fields });
    }
    // A wrong name is already reported where the field is read. `Checked` keeps the literal from
    // reporting it again in other words.
    let (config, places) = (&model.config, model.rules.iter().map(Rule::place));
    let literal = quote_spanned!(ends(config).0=> __Config { #fields });
    quote! {
        type __Config = __constune::Checked<#config, { let _ = |__config: &#config| { #(let _ = #places;)* }; 0 }>;
        #literal
    }
}
