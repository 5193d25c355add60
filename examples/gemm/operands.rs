//! Random matrices to multiply, and the right answer.

use constune::xorwow::{Curand, Xorwow};

use super::kernel::{Product, Shape};

pub struct Operands {
    shape: Shape,
    a: Vec<f32>,
    b: Vec<f32>,
    workspace: Vec<f32>,
    pub c: Vec<f32>,
    /// What `c` should come to.
    pub expected: Vec<f64>,
}

impl Operands {
    pub fn random(shape: Shape, mut rng: Xorwow<Curand>) -> Self {
        let Shape { m, n, k } = shape;
        let (mut a, mut b) = (vec![0.0; m * k], vec![0.0; k * n]);
        rng.fill_uniform_f32(&mut a);
        rng.fill_uniform_f32(&mut b);
        let expected = plain_product(shape, &a, &b);
        Self {
            shape,
            a,
            b,
            workspace: Vec::new(),
            c: vec![0.0; m * n],
            expected,
        }
    }

    /// The operands, as a kernel takes them.
    pub fn product(&mut self) -> Product<'_> {
        Product {
            shape: self.shape,
            a: &self.a,
            b: &self.b,
            c: &mut self.c,
            workspace: &mut self.workspace,
        }
    }
}

fn plain_product(Shape { m, n, k }: Shape, a: &[f32], b: &[f32]) -> Vec<f64> {
    let mut c = vec![0.0; m * n];
    for i in 0..m {
        for p in 0..k {
            for (c, &b) in c[i * n..][..n].iter_mut().zip(&b[p * n..]) {
                *c += f64::from(a[i * k + p]) * f64::from(b);
            }
        }
    }
    c
}
