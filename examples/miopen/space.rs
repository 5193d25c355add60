//! The tuning space of MIOpen's assembly kernel for 1x1 convolutions, `ConvAsm1x1U`.

use constune::{Join, Multiplied, RuleSet, Sequence, Span, TwoPowersSpan};

const WAVE_SIZE: u32 = 64;
const VECTOR_REGISTERS: u32 = 256;
const SCALAR_REGISTERS: u32 = 102;
const SIMDS_PER_COMPUTE_UNIT: u32 = 4;

/// A convolution with stride 1.
#[derive(Clone, Copy, Debug)]
pub struct Problem {
    pub batch: u32,
    pub in_channels: u32,
    pub out_channels: u32,
    pub pixels: u32,
    /// 1 for fp32, 2 for fp16.
    pub elements_in_dword: u32,
    pub backward: bool,
}

#[derive(RuleSet, Clone, Copy, Debug)]
#[rule_set(context = Problem)]
// Each tile holds whole dwords.
#[require(k_mult % context.elements_in_dword == 0)]
#[require(c_mult % context.elements_in_dword == 0)]
#[require(chunks_per_wave % context.elements_in_dword == 0)]
#[require(read_size * context.elements_in_dword <= chunks_per_wave)]
// No wave reaches beyond the problem.
#[require(chunks_per_wave <= context.pixels.div_ceil(chunk_size))]
#[require(n_mult <= context.batch.div_ceil(WAVE_SIZE / chunk_size))]
#[require(k_mult * waves_k_in_group <= context.out_channels)]
#[require(!context.backward || context.out_channels % k_mult == 0)]
#[require(waves_c_in_group <= context.in_channels)]
#[require(context.splits_into_tiles(waves_c_in_group, c_mult))]
// The group fits a compute unit.
#[require(scalar_registers(k_mult, c_mult) < SCALAR_REGISTERS)]
#[require(context.vector_registers(chunks_per_wave, n_mult, c_mult, k_mult) < VECTOR_REGISTERS)]
#[require(waves_c_in_group * waves_k_in_group <= 16)]
#[require(
    waves_c_in_group * waves_k_in_group
        <= resident_waves(context.vector_registers(chunks_per_wave, n_mult, c_mult, k_mult))
)]
pub struct ConvAsm1x1U {
    #[rule(Span<1, 4>)]
    read_size: u32,
    #[rule(Join<Sequence<1>, Multiplied<Span<1, 8>, 4>>)]
    k_mult: u32,
    #[rule(Span<1, 16>)]
    chunks_per_wave: u32,
    #[rule(TwoPowersSpan<1, 64>)]
    chunk_size: u32,
    #[rule(Span<1, 8>)]
    n_mult: u32,
    #[rule(TwoPowersSpan<1, 32>)]
    c_mult: u32,
    #[rule(Span<1, 8>)]
    waves_c_in_group: u32,
    #[rule(TwoPowersSpan<1, 8>)]
    waves_k_in_group: u32,
}

const fn scalar_registers(k_mult: u32, c_mult: u32) -> u32 {
    25 + 2 * k_mult * c_mult
}

const fn resident_waves(vector_registers: u32) -> u32 {
    VECTOR_REGISTERS / vector_registers * SIMDS_PER_COMPUTE_UNIT
}

impl Problem {
    fn vector_registers(&self, chunks_per_wave: u32, n_mult: u32, c_mult: u32, k_mult: u32) -> u32 {
        let inputs = (chunks_per_wave * n_mult * c_mult).div_ceil(self.elements_in_dword);
        let accumulators = chunks_per_wave * n_mult * k_mult;
        let odd_tail = !self.pixels.is_multiple_of(self.elements_in_dword);
        5 + 2 * inputs + accumulators + u32::from(odd_tail)
    }

    /// Whether each wave's share of the input channels is whole tiles. The last wave gets what is
    /// left, which is then whole tiles exactly if the total is.
    fn splits_into_tiles(&self, waves: u32, c_mult: u32) -> bool {
        self.in_channels.div_ceil(waves).is_multiple_of(c_mult)
            && self.in_channels.is_multiple_of(c_mult)
    }
}
