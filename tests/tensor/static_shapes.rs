use constune::scalar::{DType, Element};
use constune::tensor::{Dims, SameCount, Shape, StaticShape};
use constune::{Hash128, LazyHash, mhash};
use static_assertions::{assert_eq_size, assert_type_eq_all};
use typenum::{Prod, U0, U1, U2, U3, U4, U6, U12, U24, U56};

assert_eq_size!(StaticShape<f32, (U2, U3)>, ());
assert_type_eq_all!(<(U2, U3, U4) as Dims>::Count, U24);
assert_type_eq_all!(<(U2, U3, U4) as Dims>::Strides, (U12, U4, U1));
assert_type_eq_all!(<(U2, U0, U4) as Dims>::Strides, (U0, U4, U1));

fn check<T: Element, D: Dims>(fixed: StaticShape<T, D>, dtype: DType, sizes: &[usize]) {
    let shape = Shape::new(dtype, sizes).unwrap();
    assert_eq!(Shape::from(fixed), shape);
    assert_eq!(fixed.lazy_hash(), shape.lazy_hash());
    assert_eq!(fixed.to_string(), shape.to_string());
    assert_eq!((fixed.sizes(), fixed.numel()), (sizes, shape.numel()));
    assert_eq!(fixed.strides(), shape.strides());
}

#[test]
fn a_static_shape_equals_its_shape() {
    check(StaticShape::<bool, ()>::new(), DType::Bool, &[]);
    check(
        StaticShape::<f32, (Prod<U56, U56>,)>::new(),
        DType::F32,
        &[3136],
    );
    check(
        StaticShape::<half::f16, (U2, U0, U4)>::new(),
        DType::F16,
        &[2, 0, 4],
    );
    let widest = StaticShape::<u8, (U1, U2, U3, U4, U1, U2, U3, U4)>::new();
    check(widest, DType::U8, &[1, 2, 3, 4, 1, 2, 3, 4]);
}

#[test]
fn reshapes_and_products_work_in_a_const() {
    const LEFT: StaticShape<f64, (U6, U4)> = StaticShape::<f64, (U2, U3, U4)>::new().reshape();
    const KEY: Hash128 = mhash!(LEFT.matmul(StaticShape::<f64, (U4, U3)>::new()));
    assert_eq!(KEY, mhash!(Shape::new(DType::F64, &[6, 3]).unwrap()));
}

#[test]
fn generic_code_can_state_the_bound() {
    fn flatten<D: Dims, Flat: Dims>(shape: StaticShape<i8, D>) -> StaticShape<i8, Flat>
    where
        D::Count: SameCount<Flat::Count>,
    {
        shape.reshape()
    }
    check(
        flatten::<(U2, U3), (U6,)>(StaticShape::new()),
        DType::I8,
        &[6],
    );
}
