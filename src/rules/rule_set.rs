//! The trait that the macros implement.

use core::fmt;

use super::field::{Constraint, Field};
use super::iter::{self, Cursor};
use super::plan::Plan;
use super::{ParseError, Space, fingerprint, product, text};
use crate::hash::Hash128;

/// One sequence for each tuned field of a struct, and the constraints between those fields.
///
/// Only [`#[derive(RuleSet)]`](macro@crate::RuleSet) and [`rule_set!`](crate::rule_set) implement
/// it. Its functions range over the whole Cartesian product, in which **the first field changes
/// fastest**; [`space`](Self::space) applies the constraints. A field without a rule is never
/// compared or overwritten.
///
/// ```
/// use constune::{RuleSet, Sequence, Span};
///
/// #[derive(RuleSet, Debug, PartialEq)]
/// struct Point {
///     #[rule(Span<0, 9>)]
///     x: i32,
///     #[rule(Sequence<1, 3, 7>)]
///     y: i32,
/// }
///
/// let mut point = Point::begin();
/// let mut visited = 1;
/// while !Point::next(&mut point) {
///     visited += 1;
/// }
/// assert_eq!(visited, Point::SIZE);
/// assert_eq!(Point::from_index(12), Some(Point { x: 2, y: 3 }));
/// assert_eq!(Point::display_config(&point).to_string(), "x=0,y=1");
/// ```
#[doc(alias = "Rule")]
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a rule set",
    label = "not a rule set",
    note = "declare one with `#[derive(RuleSet)]` or `rule_set!`"
)]
pub trait RuleSet: Sized {
    /// The struct whose fields are tuned.
    type Config;

    /// What constraints know as `context`; `()` if none was declared.
    type Context: ?Sized;

    /// The number of points in the product, valid or not.
    const SIZE: u128 = match product::size(Self::__FIELDS) {
        Ok(size) => size,
        Err(_) => u128::MAX,
    };

    /// A hash of the fields' names and values and of the constraints' tokens, all in order.
    ///
    /// It is the same in every release. It ignores white space, the struct's name, the fields'
    /// integer types, how a sequence is spelt, and the functions and consts that a constraint uses.
    const FINGERPRINT: Hash128 = fingerprint::of(Self::__FIELDS, Self::__CONSTRAINTS);

    /// The configs that pass every constraint under `context`.
    #[inline]
    fn space(context: &Self::Context) -> Space<'_, Self> {
        Space::new(context)
    }

    /// The first point: each field has the first value of its rule.
    #[inline]
    #[must_use]
    fn begin() -> Self::Config {
        Self::__build(&Self::__FIRST)
    }

    /// Gives each field the first value of its rule.
    #[doc(alias = "FillBegin")]
    #[inline]
    fn fill_begin(config: &mut Self::Config) {
        Self::__write(config, &Self::__FIRST);
    }

    /// Steps to the next point. Returns `true` if it **wrapped** to the first one.
    ///
    /// A field whose turn it is, and whose value is not in its rule, wraps too.
    #[inline]
    fn next(config: &mut Self::Config) -> bool {
        let mut bits = Self::__read(config);
        let wrapped = Self::__step(&mut bits);
        Self::__write(config, &bits);
        wrapped
    }

    /// Whether each field has one of the values of its rule.
    #[doc(alias = "IsIn")]
    #[must_use]
    fn is_in(config: &Self::Config) -> bool {
        product::stray(Self::__FIELDS, Self::__read(config).as_ref()).is_none()
    }

    /// Whether each field that has a rule is equal in both, in its rule or not.
    #[doc(alias = "Compare")]
    #[inline]
    #[must_use]
    fn fields_eq(a: &Self::Config, b: &Self::Config) -> bool {
        Self::__read(a) == Self::__read(b)
    }

    /// Whether each field has the first value of its rule.
    #[doc(alias = "IsEqualToBegin")]
    #[inline]
    #[must_use]
    fn is_equal_to_begin(config: &Self::Config) -> bool {
        Self::__read(config) == Self::__FIRST
    }

    /// The point that is `index` steps from the first, if that is less than [`SIZE`](Self::SIZE).
    #[must_use]
    fn from_index(index: u128) -> Option<Self::Config> {
        (index < Self::SIZE).then(|| {
            let mut bits = Self::__FIRST;
            product::seek(Self::__FIELDS, index, bits.as_mut());
            Self::__build(&bits)
        })
    }

    /// How many steps `config` is from the first point, if it is in the product.
    #[must_use]
    fn index_of(config: &Self::Config) -> Option<u128> {
        product::index_of(Self::__FIELDS, Self::__read(config).as_ref())
    }

    /// The config's text, such as `mr=4,nr=16,pack=true`.
    #[doc(alias = "Serialize")]
    #[must_use]
    fn display_config(config: &Self::Config) -> impl fmt::Display + fmt::Debug + use<Self> {
        let bits = Self::__read(config);
        fmt::from_fn(move |f| text::write(Self::__FIELDS, bits.as_ref(), f))
    }

    /// Reads config text: `name=value` items in any order, or bare values in the order of the
    /// fields, with commas between.
    ///
    /// White space around names and values is ignored. A bool or a variant is its name in any letter
    /// case, or its number. Constraints are not applied: pass the result to [`Space::check`].
    ///
    /// # Errors
    ///
    /// If a field is unknown, missing, repeated or extra, or its value is not one of its rule's.
    #[doc(alias = "Deserialize")]
    fn parse_config(text: &str) -> Result<Self::Config, ParseError> {
        let (mut bits, mut given) = (Self::__FIRST, Self::__FIRST);
        text::parse(Self::__FIELDS, text, bits.as_mut(), given.as_mut())?;
        Ok(Self::__build(&bits))
    }

    /// `[u64; N]`, one for each field.
    #[doc(hidden)]
    type __Bits: Copy + Eq + Send + Sync + AsRef<[u64]> + AsMut<[u64]> + 'static;
    #[doc(hidden)]
    const __FIELDS: &'static [Field];
    #[doc(hidden)]
    const __CONSTRAINTS: &'static [Constraint];
    #[doc(hidden)]
    const __FIRST: Self::__Bits;
    #[doc(hidden)]
    const __WALK_ORDER: Plan<'static>;
    #[doc(hidden)]
    const __PRUNING_ORDER: Plan<'static>;
    #[doc(hidden)]
    fn __read(config: &Self::Config) -> Self::__Bits;
    #[doc(hidden)]
    fn __write(config: &mut Self::Config, bits: &Self::__Bits);
    #[doc(hidden)]
    fn __build(bits: &Self::__Bits) -> Self::Config;
    #[doc(hidden)]
    fn __holds(constraint: usize, bits: &[u64], context: &Self::Context) -> bool;

    // The macros replace the next three by nested loops, unless there are too many fields to nest.

    #[doc(hidden)]
    fn __step(bits: &mut Self::__Bits) -> bool {
        product::step(Self::__FIELDS, bits.as_mut())
    }

    #[doc(hidden)]
    fn __advance(cursor: &mut Cursor<Self>, context: &Self::Context) -> bool {
        iter::advance_by_plan(cursor, context)
    }

    #[doc(hidden)]
    fn __fold<B>(context: &Self::Context, init: B, f: impl FnMut(B, Self::Config) -> B) -> B {
        iter::fold_by_plan::<Self, B>(context, init, f)
    }
}
