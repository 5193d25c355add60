//! Writes the function that looks a kernel up.
//!
//! The kernels lie in a constant tree. One generic `const fn` for each field builds a level of it, and
//! calls the next for each value that the constraints admit. These functions run only in the compiler,
//! so the only code generated is that of the kernels in the tree.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{GenericParam, Generics, parse_quote};

use super::arguments::{Derived, derived_name, field_name};
use super::parse::{Parameter, Specialization};
use crate::tokens::call_at;

/// One for each value that a field may have; the library refuses more.
const ARMS: usize = 64;

pub fn function(item: &Specialization) -> TokenStream {
    let Specialization {
        attributes,
        visibility,
        name,
        generics,
        rule_set,
        kernel_type,
        ..
    } = item;
    let (krate, where_clause) = (item.options.krate(), &generics.where_clause);
    // The rule set's span makes the errors for a type that is none identical, so rustc prints one.
    let config = quote_spanned!(rule_set.span()=> config);
    let argument =
        quote_spanned!(rule_set.span()=> (#config: &<#rule_set as #krate::RuleSet>::Config));
    let body = if item.errors.is_empty() {
        body(item, &config)
    } else {
        item.errors.to_expression()
    };
    quote! {
        #(#attributes)*
        #visibility fn #name #generics #argument
            -> ::core::option::Option<#kernel_type> #where_clause #body
    }
}

fn body(item: &Specialization, config: &TokenStream) -> TokenStream {
    let (import, rule_set) = (item.options.import(), &item.rule_set);
    let parameters = item
        .parameters
        .iter()
        .enumerate()
        .map(|(index, parameter)| describe(item, index, parameter));
    let descriptions = (0..item.parameters.len()).map(description_name);
    let check = call_at(
        rule_set,
        quote!(__constune::check_combinations),
        quote!(__PARAMETERS),
    );
    let derived = item
        .derived
        .iter()
        .enumerate()
        .map(|(index, derived)| compute(item, index, derived));
    let levels = (0..=item.parameters.len()).map(|depth| level(item, depth));
    let arguments = user_arguments(&item.generics);
    quote!({
        #import
        #(#parameters)*
        const __PARAMETERS: &[__constune::Parameter] = &[#(#descriptions),*];
        const _: () = #check;

        const fn __admits(__given: &[(__constune::usize, __constune::u64)]) -> __constune::bool {
            use __constune::NotRuleSet as _;
            let _ = <#rule_set as __constune::RuleSet>::SIZE;
            <#rule_set>::__constune_admits(__given)
        }

        #(#derived)*
        #(#levels)*

        let __tree = const { __level_0::<#(#arguments),*>() };
        __tree.find(__PARAMETERS, &<#rule_set as __constune::RuleSet>::__read(#config))
    })
}

fn description_name(index: usize) -> Ident {
    format_ident!("__PARAMETER_{index}")
}

fn bits_name(index: usize) -> Ident {
    format_ident!("__BITS_{index}")
}

/// The constants for one listed field, and its check.
fn describe(
    item: &Specialization,
    index: usize,
    Parameter { path, primitive }: &Parameter,
) -> TokenStream {
    let (description, bits, rule_set) = (description_name(index), bits_name(index), &item.rule_set);
    let (field, rule_set_name) = (
        path.to_string(),
        rule_set.to_token_stream().to_string().replace(' ', ""),
    );
    let check = call_at(
        &quote!(#path #primitive),
        quote!(__constune::Parameter::check::<__constune::#primitive>),
        quote!(&#description, #rule_set_name),
    );
    quote! {
        const #description: __constune::Parameter =
            __constune::Parameter::named(<#rule_set as __constune::RuleSet>::__FIELDS, #field);
        const #bits: [__constune::u64; #ARMS] = #description.bits();
        const _: () = #check;
    }
}

fn from_bits(bits: &TokenStream, primitive: &Ident) -> TokenStream {
    if primitive == "bool" {
        quote!(#bits != 0)
    } else {
        quote!(#bits as __constune::#primitive)
    }
}

/// A type that computes a derived argument from the bits of its field.
fn compute(item: &Specialization, index: usize, derived: &Derived) -> TokenStream {
    let Derived {
        parameter,
        expression,
        of_type,
        is_bool,
    } = derived;
    let (name, description) = (
        format_ident!("__Derived{index}"),
        description_name(*parameter),
    );
    let (field, primitive) = (
        field_name(&item.parameters, *parameter, Span::call_site()),
        &item.parameters[*parameter].primitive,
    );
    let value = from_bits(&quote!(__BITS), primitive);
    // A value that is ruled out must not be able to fail the build, as in `64 / nr` for 0.
    let unused = if *is_bool {
        quote!(false)
    } else {
        quote!(0_u8 as #of_type)
    };
    quote! {
        struct #name<const __BITS: __constune::u64>;

        impl<const __BITS: __constune::u64> #name<__BITS> {
            const VALUE: #of_type = if #description.is_sound() && __admits(&[(#description.index, __BITS)]) {
                let #field = #value;
                #expression
            } else {
                #unused
            };
        }
    }
}

/// The names and types of the const parameters that field number `index` brings.
fn const_parameters(item: &Specialization, index: usize) -> Vec<(Ident, TokenStream)> {
    let primitive = &item.parameters[index].primitive;
    let derived = derived_from(item, index).map(|i| {
        (
            derived_name(i, Span::call_site()),
            item.derived[i].of_type.clone(),
        )
    });
    [(
        field_name(&item.parameters, index, Span::call_site()),
        quote!(__constune::#primitive),
    )]
    .into_iter()
    .chain(derived)
    .collect()
}

fn derived_from(item: &Specialization, index: usize) -> impl Iterator<Item = usize> {
    (0..item.derived.len()).filter(move |&i| item.derived[i].parameter == index)
}

fn user_arguments(generics: &Generics) -> Vec<&Ident> {
    let names = generics
        .params
        .iter()
        .filter_map(|parameter| match parameter {
            GenericParam::Type(parameter) => Some(&parameter.ident),
            GenericParam::Const(parameter) => Some(&parameter.ident),
            GenericParam::Lifetime(_) => None,
        });
    names.collect()
}

/// The function that builds a node, given the values of the first `depth` fields.
fn level(item: &Specialization, depth: usize) -> TokenStream {
    let (name, kernel_type, kernel) = (
        format_ident!("__level_{depth}"),
        &item.kernel_type,
        &item.kernel,
    );
    let (bound, types): (Vec<_>, Vec<_>) = (0..depth)
        .flat_map(|index| const_parameters(item, index))
        .unzip();
    let mut generics = item.generics.clone();
    // A lifetime for the tree, where `'static` would force that bound on the user's types.
    generics
        .type_params_mut()
        .for_each(|parameter| parameter.bounds.push(parse_quote!('__tree)));
    let (user_parameters, where_clause) = (generics.params.iter(), &generics.where_clause);
    let body = if depth == item.parameters.len() {
        quote! {
            let __kernel: #kernel_type = #kernel;
            __constune::Node::Kernel(__kernel)
        }
    } else {
        branch(item, depth, &bound)
    };
    quote! {
        #[allow(clippy::all, clippy::pedantic, clippy::nursery)]
        const fn #name<'__tree, #(#user_parameters,)* #(const #bound: #types),*>()
            -> __constune::Node<'__tree, #kernel_type> #where_clause
        {
            #body
        }
    }
}

fn branch(item: &Specialization, depth: usize, bound: &[Ident]) -> TokenStream {
    let (next, description, bits) = (
        format_ident!("__level_{}", depth + 1),
        description_name(depth),
        bits_name(depth),
    );
    let user_arguments = user_arguments(&item.generics);
    let arms = (0..ARMS).map(|position| {
        let pattern = if position + 1 < ARMS { Literal::usize_unsuffixed(position).into_token_stream() } else { quote!(_) };
        let bits = quote!(#bits[#position]);
        let value = from_bits(&bits, &item.parameters[depth].primitive);
        let derived = derived_from(item, depth).map(|index| format_ident!("__Derived{index}"));
        quote!(#pattern => #next::<#(#user_arguments,)* #(#bound,)* { #value } #(, { #derived::<{ #bits }>::VALUE })*>(),)
    });
    let earlier = (0..depth).map(|index| {
        let (description, field) = (
            description_name(index),
            field_name(&item.parameters, index, Span::call_site()),
        );
        quote!((#description.index, #field as __constune::u64),)
    });
    // Each node is a `const` of its own, which gives each its own budget of steps.
    quote! {
        __constune::Node::Branch(const {
            &{
                let mut __children = [__constune::Node::Pruned; #description.value_count()];
                let mut __i = 0;
                while __i < __children.len() {
                    if __admits(&[#(#earlier)* (#description.index, #bits[__i])]) {
                        __children[__i] = match __i { #(#arms)* };
                    }
                    __i += 1;
                }
                __children
            }
        })
    }
}
