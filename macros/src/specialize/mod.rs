//! `specialize!`.

mod arguments;
mod expand;
mod parse;

use proc_macro2::TokenStream;
use syn::Result;
use syn::parse::ParseStream;

pub fn declare(input: ParseStream) -> Result<TokenStream> {
    Ok(expand::function(&input.parse()?))
}
