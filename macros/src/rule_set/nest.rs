//! Writes a walk as nested loops, with each constraint in the loop of its first field.

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::Lifetime;

use super::model::Model;

/// LLVM takes minutes over a nest of a hundred loops. Wider rule sets use the library's backtracker.
const MOST_NESTED_FIELDS: usize = 32;

/// The trait's `__step`, `__advance` and `__fold`, or nothing if there are too many fields.
pub fn methods(model: &Model) -> Option<TokenStream> {
    (model.rules.len() <= MOST_NESTED_FIELDS).then(|| {
        let (advance, fold) = (advance(model), fold(model));
        let fields = 0..model.rules.len();
        quote! {
            #[inline]
            fn __step(__bits: &mut Self::__Bits) -> __constune::bool {
                #(__constune::Axis::<Self, #fields>::step(&mut __bits[#fields]))&&*
            }

            #[inline(always)]
            fn __advance(__cursor: &mut __constune::Cursor<Self>, __context: &Self::Context) -> __constune::bool {
                #advance
                true
            }

            #[inline]
            fn __fold<__State>(
                __context: &Self::Context,
                mut __state: __State,
                mut __visit: impl __constune::FnMut(__State, Self::Config) -> __State,
            ) -> __State {
                let mut __bits = <Self as __constune::RuleSet>::__FIRST;
                #fold
                __state
            }
        }
    })
}

/// Whether the constraints hold whose first field is `field`; with `None`, those that have no field.
fn holds(model: &Model, field: Option<usize>, bits: &TokenStream) -> TokenStream {
    let constraints = model.constraints.iter().enumerate();
    let ready = constraints.filter(|(_, constraint)| constraint.fields.first().copied() == field);
    let calls = ready.map(|(index, constraint)| constraint.call(index, bits));
    quote!(true #(&& #calls)*)
}

/// The nest inside out, so that it resumes with no flag: a spent field asks the one outside it for
/// its next value, and starts over.
fn advance(model: &Model) -> TokenStream {
    let bits = quote!(&__cursor.bits);
    let preconditions = holds(model, None, &bits);
    let outermost = quote!(if !(__cursor.start() && #preconditions) { return false; });
    (0..model.rules.len()).rfold(outermost, |outer, field| {
        let label = Lifetime::new(&format!("'__field_{field}"), Span::call_site());
        let (axis, holds) = (
            quote!(__constune::Axis::<Self, #field>),
            holds(model, Some(field), &bits),
        );
        quote! {
            #label: loop {
                while #axis::advance(__cursor) {
                    if #holds { break #label; }
                }
                #outer
                #axis::rewind(__cursor);
                if #axis::FIXED && #holds { break #label; }
            }
        }
    })
}

fn fold(model: &Model) -> TokenStream {
    let bits = quote!(&__bits);
    let innermost =
        quote!(__state = __visit(__state, <Self as __constune::RuleSet>::__build(&__bits)););
    let nest = (0..model.rules.len()).fold(innermost, |inner, field| {
        let (axis, holds) = (
            quote!(__constune::Axis::<Self, #field>),
            holds(model, Some(field), &bits),
        );
        quote! {
            let (mut __position, __bound) = (0, #axis::bound());
            while __position < __bound {
                __bits[#field] = #axis::bits_at(__position);
                __position += 1;
                if #holds { #inner }
            }
        }
    });
    let preconditions = holds(model, None, &bits);
    quote!(if #preconditions { #nest })
}
