//! The real spaces, against the counts and checksums of their sources.

use constune::RuleSet;
use serde_json::Value;

use crate::real_spaces::*;

fn values<R: RuleSet>(config: &R::Config) -> Vec<i64> {
    let text = R::display_config(config).to_string();
    text.split(',')
        .map(|item| item.split_once('=').unwrap().1.parse().unwrap())
        .collect()
}

fn assert_matches_its_record<R: RuleSet>(name: &str, context: &R::Context) {
    let file: Value = serde_json::from_str(include_str!("../data/spaces.json")).unwrap();
    let record = file["spaces"]
        .as_array()
        .unwrap()
        .iter()
        .find(|space| space["name"] == name)
        .unwrap();
    let space = R::space(context);
    assert_eq!(record["cartesian"], R::SIZE as u64);
    assert_eq!(record["valid"], space.count() as u64);

    let mut folded = Vec::new();
    space.iter().for_each(|config| folded.push(config));
    assert_eq!(record["valid"], folded.len());
    assert_eq!(record["first_valid"], Value::from(values::<R>(&folded[0])));
    assert_eq!(
        record["last_valid"],
        Value::from(values::<R>(folded.last().unwrap()))
    );
    let all_values = folded.iter().flat_map(values::<R>);
    let checksum = all_values.fold(0_u64, |sum, value| {
        sum.wrapping_mul(31).wrapping_add(value as u64)
    });
    assert_eq!(record["valid_checksum"], checksum);

    let mut stepped = space.iter();
    assert!(
        folded
            .iter()
            .all(|config| R::fields_eq(config, &stepped.next().unwrap()))
    );
    assert!(stepped.next().is_none());
}

macro_rules! real_spaces {
    ($($name:ident: $rule_set:ty, $context:expr;)*) => {$(
        #[test]
        fn $name() {
            assert_matches_its_record::<$rule_set>(stringify!($name), &$context);
        }
    )*};
}

real_spaces! {
    conv_asm_1x1u: ConvAsm1x1u, CONV_ASM_1X1U;
    conv_asm_3x3u: ConvAsm3x3u, CONV_ASM_3X3U;
    gemm: Gemm, ();
    hotspot: Hotspot, HOTSPOT;
    dedispersion: Dedispersion, ();
    prl_8x8: Prl8x8, ();
    convolution: Convolution, ();
}

#[test]
fn the_miopen_example_declares_the_same_space() {
    use crate::miopen_example::{ConvAsm1x1U, Problem};

    let mut random = fastrand::Rng::with_seed(6);
    for _ in 0..100 {
        let [batch, height, width] = [(); 3].map(|()| random.u32(1..20));
        let [in_channels, out_channels] = [(); 2].map(|()| random.u32(1..20) << random.u32(..4));
        let (elements_in_dword, backward) = (random.u32(1..=2), random.bool());
        let problem = Problem {
            batch,
            in_channels,
            out_channels,
            pixels: height * width,
            elements_in_dword,
            backward,
        };
        let context = ConvAsm1x1uContext {
            batch: batch.into(),
            in_channels: in_channels.into(),
            out_channels: out_channels.into(),
            height: height.into(),
            width: width.into(),
            elements_in_dword: elements_in_dword.into(),
            backward: backward.into(),
        };
        // A walk from the first point stays near the small values, where valid points are common.
        let mut index = 0;
        for _ in 0..300 {
            let stride = random
                .choice([1, 4, 36, 576, 4032, 32_256, 193_536, 1_548_288])
                .unwrap();
            let next = (index + stride) % ConvAsm1x1u::SIZE;
            let valid =
                ConvAsm1x1u::space(&context).contains(&ConvAsm1x1u::from_index(next).unwrap());
            assert_eq!(
                ConvAsm1x1U::space(&problem).contains(&ConvAsm1x1U::from_index(next).unwrap()),
                valid
            );
            if valid || random.u8(..4) == 0 {
                index = next;
            }
        }
    }
}
