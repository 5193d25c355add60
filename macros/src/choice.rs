//! `#[derive(Choice)]`.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::{Data, DeriveInput, Fields};

use crate::options::{Options, is_options};
use crate::tokens::{Errors, unraw};

pub fn derive(input: &DeriveInput) -> TokenStream {
    let mut errors = Errors::default();
    let import = Options::without_context(&input.attrs, &mut errors).import();
    let variants = variants(input, &mut errors);
    let (variants, discriminants, bits) = if errors.is_empty() {
        let discriminants = quote!(&[#(Self::#variants as __constune::i128),*]);
        (variants, discriminants, quote!(self as __constune::u64))
    } else {
        // The impl stays, so that the uses of the type add no errors.
        (Vec::new(), errors.to_expression(), quote!(0))
    };

    let name = &input.ident;
    let type_name = unraw(name);
    let variant_names = variants.iter().map(|variant| unraw(variant));
    let (impl_generics, type_generics, where_clause) = input.generics.split_for_impl();
    quote! {
        #[allow(deprecated)]
        const _: () = {
            #import

            #[automatically_derived]
            impl #impl_generics __constune::Choice for #name #type_generics #where_clause {
                const __NAME: &'static __constune::str = #type_name;
                const __VARIANTS: &'static [Self] = &[#(Self::#variants),*];
                const __VARIANT_NAMES: &'static [&'static __constune::str] = &[#(#variant_names),*];
                const __DISCRIMINANTS: &'static [__constune::i128] = #discriminants;

                #[inline]
                fn __bits(self) -> __constune::u64 {
                    #bits
                }
            }
        };
    }
}

fn variants<'a>(input: &'a DeriveInput, errors: &mut Errors) -> Vec<&'a Ident> {
    let Data::Enum(data) = &input.data else {
        errors.add(
            &input.ident,
            "`Choice` can be derived only for an enum; a struct derives `RuleSet`",
        );
        return Vec::new();
    };
    if !input.generics.params.is_empty() {
        errors.add(&input.generics, "a `Choice` cannot be generic");
        return Vec::new();
    }
    if data.variants.is_empty() {
        errors.add(&input.ident, "a `Choice` needs at least one variant");
    }
    for variant in &data.variants {
        if !matches!(variant.fields, Fields::Unit) {
            let message = format!(
                "variant `{}` has fields; those of a `Choice` must have none",
                variant.ident
            );
            errors.add(&variant.fields, message);
        }
        if let Some(attribute) = variant.attrs.iter().find(|attribute| is_options(attribute)) {
            errors.add(
                attribute,
                "`#[rule_set]` belongs on the enum, not on a variant",
            );
        }
    }
    data.variants.iter().map(|variant| &variant.ident).collect()
}
