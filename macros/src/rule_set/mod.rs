//! `#[derive(RuleSet)]` and `rule_set!`: two parsers, one model, one emitter.

mod constraint;
mod expand;
mod mentions;
mod model;
mod nest;
mod operators;
mod parse_block;
mod parse_derive;

use parse_block::Block;
use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::ParseStream;
use syn::{DeriveInput, Result};

pub fn derive(input: &DeriveInput) -> TokenStream {
    expand::rule_set(&parse_derive::model(input))
}

pub fn declare(input: ParseStream) -> Result<TokenStream> {
    let block: Block = input.parse()?;
    if let Some(branches) = block.split_on_cfg() {
        return Ok(branches);
    }
    let (unit_struct, conditions) = (block.unit_struct(), block.conditions());
    let implementation = expand::rule_set(&block.into_model());
    Ok(quote!(#unit_struct #conditions #implementation))
}
