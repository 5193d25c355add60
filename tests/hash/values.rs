use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};
use std::rc::Rc;
use std::sync::Arc;

use constune::hash::{Bits, container_hash, data_hash};
use constune::scalar::{DType, Primitive};
use constune::tensor::{Device, DeviceType, Layout, MemoryFormat};
use constune::{Hash128, LazyHash, Scalar, mhash};

use crate::cells::{hash, hex, number};
use crate::tsv::rows;

static_assertions::assert_not_impl_any!(HashSet<i64>: LazyHash);
static_assertions::assert_not_impl_any!(HashMap<i64, i64>: LazyHash);

type Tokens<'a> = std::str::Split<'a, char>;

/// Builds a value from the prefix notation of `torch_values.tsv`.
trait Read {
    fn read(tokens: &mut Tokens) -> Self;
}

fn argument<'a>(tokens: &mut Tokens<'a>) -> &'a str {
    let token = tokens.next().unwrap();
    token.split_once(':').map_or(token, |(_, rest)| rest)
}

fn primitive<T: Primitive>(tokens: &mut Tokens) -> T {
    number(tokens.next().unwrap()).value().unwrap()
}

fn items<T: Read, C: FromIterator<T>>(tokens: &mut Tokens) -> C {
    let count: usize = argument(tokens).parse().unwrap();
    (0..count).map(|_| T::read(tokens)).collect()
}

macro_rules! readers {
    ($([$($generics:tt)*] $($type:ty),+ => $read:expr;)*) => {$(
        readers!(@each [$($generics)*] $read; $($type),+);
    )*};
    (@each $generics:tt $read:expr; $($type:ty),+) => {$(readers!(@one $generics $type, $read);)+};
    (@one [$($generics:tt)*] $type:ty, $read:expr) => {
        impl<$($generics)*> Read for $type {
            fn read(tokens: &mut Tokens) -> Self {
                let read: fn(&mut Tokens) -> Self = $read;
                read(tokens)
            }
        }
    };
}

readers! {
    [] bool, i8, i16, i32, i64, u8, u16, u32, u64, f32, f64 => primitive;
    [] Scalar => |tokens| number(tokens.nth(1).unwrap());
    [] String => |tokens| String::from_utf8(hex(argument(tokens))).unwrap();
    [] Hash128 => |tokens| hash(argument(tokens));
    [] DType => |tokens| DType::from_code(argument(tokens).parse().unwrap()).unwrap();
    [] Bits<'static> => |tokens| Bits(Vec::from_iter(argument(tokens).chars().map(|c| c == '1')).leak());
    [] Device => |tokens| {
        let (code, index) = argument(tokens).split_once(':').unwrap();
        let device = Device::new(DeviceType::from_code(code.parse().unwrap()).unwrap());
        index.parse().map_or(device, |index| device.with_index(index).unwrap())
    };
    [T: Read] Vec<T>, Box<[T]> => items::<T, _>;
    [T: Read + Ord] BTreeSet<T> => items::<T, _>;
    [T: Read] Option<T> => |tokens| (argument(tokens) == "some").then(|| T::read(tokens));
    [A: Read, B: Read] (A, B) => |tokens| {
        assert_eq!(tokens.next(), Some("pair"));
        (A::read(tokens), B::read(tokens))
    };
}

fn hash_of(type_name: &str, tokens: &mut Tokens) -> Hash128 {
    macro_rules! dispatch {
        ($($name:literal => $type:ty,)* @mhash $($list:literal => ($($part:ty),*),)*) => {
            match type_name {
                $($name => <$type>::read(tokens).lazy_hash(),)*
                $($list => {
                    tokens.next();
                    mhash!($(<$part>::read(tokens)),*)
                })*
                _ if type_name.starts_with("scalar<") => Scalar::read(tokens).lazy_hash(),
                _ => panic!("no Rust type for {type_name}"),
            }
        };
    }
    dispatch! {
        "bool" => bool, "f32" => f32, "f64" => f64,
        "i8" => i8, "i16" => i16, "i32" => i32, "i64" => i64,
        "u8" => u8, "u16" => u16, "u32" => u32, "u64" => u64,
        "str" => String, "hash" => Hash128, "device" => Device, "bits" => Bits,
        "opt<i64>" => Option<i64>, "opt<f64>" => Option<f64>, "opt<str>" => Option<String>,
        "opt<bits>" => Option<Bits>, "opt<vec<i64>>" => Option<Vec<i64>>,
        "slice<bool>" => Box<[bool]>, "slice<i64>" => Box<[i64]>,
        "vec<u8>" => Vec<u8>, "vec<i32>" => Vec<i32>, "vec<i64>" => Vec<i64>, "vec<f64>" => Vec<f64>,
        "vec<str>" => Vec<String>, "vec<hash>" => Vec<Hash128>, "vec<bits>" => Vec<Bits>,
        "vec<vec<i64>>" => Vec<Vec<i64>>, "vec<opt<i64>>" => Vec<Option<i64>>,
        "vec<pair<str,i64>>" => Vec<(String, i64)>,
        "set<i32>" => BTreeSet<i32>, "set<str>" => BTreeSet<String>,
        "pair<i32,f64>" => (i32, f64), "pair<str,vec<i64>>" => (String, Vec<i64>),
        "pair<pair<bool,u8>,opt<f32>>" => ((bool, u8), Option<f32>),
        @mhash
        "mhash<>" => (),
        "mhash<i64>" => (i64),
        "mhash<i32,u8>" => (i32, u8),
        "mhash<str,i64,bool>" => (String, i64, bool),
        "mhash<hash,f32,f64>" => (Hash128, f32, f64),
        "mhash<opt<i64>,opt<i64>>" => (Option<i64>, Option<i64>),
        "mhash<dtype,vec<i64>,opt<i64>,device,bits>" => (DType, Vec<i64>, Option<i64>, Device, Bits),
        "mhash<i64,i64,i64,i64,i64,i64,i64,i64>" => (i64, i64, i64, i64, i64, i64, i64, i64),
    }
}

#[test]
fn values_equal_libtorch() {
    for row in rows("hash/torch_values.tsv") {
        let mut tokens = row["value"].split(' ');
        let expected = match row["hash"].as_str() {
            // libtorch refuses a `u64` scalar above `i64::MAX`.
            "error" => data_hash(&(1_u64 << 63).to_le_bytes()),
            digits => hash(digits),
        };
        assert_eq!(hash_of(&row["type"], &mut tokens), expected, "{row:?}");
        assert_eq!(tokens.next(), None);
    }
}

#[test]
fn enums_equal_libtorch() {
    for row in rows("hash/torch_enums.tsv") {
        let code = row["code"].parse().unwrap();
        macro_rules! name_and_hash {
            ($enum:ty, $format:literal) => {{
                let variant = <$enum>::from_code(code).unwrap();
                assert_eq!(variant.code(), code);
                (format!($format, variant), variant.lazy_hash())
            }};
        }
        let (name, ours) = match row["enum"].as_str() {
            "ScalarType" => name_and_hash!(DType, "{}"),
            "DeviceType" => name_and_hash!(DeviceType, "{:?}"),
            "Layout" => name_and_hash!(Layout, "{:?}"),
            _ => name_and_hash!(MemoryFormat, "{:?}"),
        };
        assert!(name.eq_ignore_ascii_case(&row["name"]), "{row:?}");
        assert_eq!(ours, hash(&row["hash"]), "{row:?}");
    }
}

#[test]
fn types_that_libtorch_lacks_hash_by_their_bytes() {
    assert_eq!(7_usize.lazy_hash(), 7_u64.lazy_hash());
    assert_eq!((-7_isize).lazy_hash(), (-7_i64).lazy_hash());
    assert_eq!('é'.lazy_hash(), 0xe9_u32.lazy_hash());
    assert_eq!((-1_i128).lazy_hash(), data_hash(&[0xff; 16]));
    assert_eq!(u128::MAX.lazy_hash(), data_hash(&[0xff; 16]));
}

#[test]
fn a_lone_half_hashes_as_a_double() {
    assert_eq!(half::f16::from_f32(1.5).lazy_hash(), 1.5_f64.lazy_hash());
    assert_eq!(half::bf16::from_f32(1.5).lazy_hash(), 1.5_f64.lazy_hash());
}

#[test]
fn pointers_hash_as_their_targets() {
    let pointers: [&dyn LazyHash; 6] = [
        &&"conv",
        &&mut String::from("conv"),
        &Box::<str>::from("conv"),
        &Rc::<str>::from("conv"),
        &Arc::<str>::from("conv"),
        &Cow::Borrowed("conv"),
    ];
    for pointer in pointers {
        assert_eq!(pointer.lazy_hash(), data_hash(b"conv"));
    }
}

#[test]
fn ordered_containers_agree() {
    let expected = vec![2_i64, 3, 4].lazy_hash();
    assert_eq!([2_i64, 3, 4].lazy_hash(), expected);
    assert_eq!(VecDeque::from([2_i64, 3, 4]).lazy_hash(), expected);
    assert_eq!(BTreeSet::from([4_i64, 2, 3]).lazy_hash(), expected);
    assert_eq!(container_hash(2..5_i64), expected);
}

#[test]
fn optional_bits_are_a_plain_list_behind_a_pointer_too() {
    let bits = Bits(&[true, false]);
    assert_eq!(Some(&bits).lazy_hash(), bits.0.lazy_hash());
    assert_eq!(Some(Some(Box::new(bits))).lazy_hash(), bits.0.lazy_hash());
}
