//! The seven real spaces of `tests/data/spaces.json`, which names their sources.

#![allow(dead_code, reason = "each test and benchmark takes what it needs")]

use constune::{Join, Multiplied, RuleSet, Sequence, Span, TwoPowersSpan};

#[derive(Clone, Copy, Debug)]
pub struct ConvAsm1x1uContext {
    pub batch: i64,
    pub in_channels: i64,
    pub out_channels: i64,
    pub height: i64,
    pub width: i64,
    pub elements_in_dword: i64,
    pub backward: i64,
}

pub const CONV_ASM_1X1U: ConvAsm1x1uContext = ConvAsm1x1uContext {
    batch: 32,
    in_channels: 256,
    out_channels: 64,
    height: 56,
    width: 56,
    elements_in_dword: 1,
    backward: 0,
};

#[derive(RuleSet, Clone, Copy, Debug, PartialEq)]
#[rule_set(context = ConvAsm1x1uContext)]
#[require(k_mult % context.elements_in_dword == 0)]
#[require(context.backward == 0 || context.out_channels % k_mult == 0)]
#[require(read_size * context.elements_in_dword <= chunks_per_wave)]
#[require(chunks_per_wave % context.elements_in_dword == 0)]
#[require(chunks_per_wave <= (context.height * context.width + chunk_size - 1) / chunk_size)]
#[require(n_mult <= (context.batch + 64 / chunk_size - 1) / (64 / chunk_size))]
#[require(c_mult % context.elements_in_dword == 0)]
#[require(
    5 + 2 * ((chunks_per_wave * n_mult * c_mult + context.elements_in_dword - 1) /
    context.elements_in_dword) + chunks_per_wave * n_mult * k_mult + (if context.height *
    context.width % context.elements_in_dword != 0 { 1 } else { 0 }) < 256
)]
#[require(25 + 2 * k_mult * c_mult < 102)]
#[require(waves_c_in_group <= context.in_channels)]
#[require((context.in_channels + waves_c_in_group - 1) / waves_c_in_group % c_mult == 0)]
#[require(
    (context.in_channels - (context.in_channels + waves_c_in_group - 1) / waves_c_in_group *
    (waves_c_in_group - 1)) % c_mult == 0
)]
#[require(k_mult * waves_k_in_group <= context.out_channels)]
#[require(waves_c_in_group * waves_k_in_group <= 16)]
#[require(
    waves_c_in_group * waves_k_in_group <= 256 / (5 + 2 * ((chunks_per_wave * n_mult * c_mult +
    context.elements_in_dword - 1) / context.elements_in_dword) + chunks_per_wave * n_mult *
    k_mult + (if context.height * context.width % context.elements_in_dword != 0 { 1 } else { 0
    })) * 4
)]
pub struct ConvAsm1x1u {
    #[rule(Span<1, 4>)]
    pub read_size: i64,
    #[rule(Join<Sequence<1>, Multiplied<Span<1, 8>, 4>>)]
    pub k_mult: i64,
    #[rule(Span<1, 16>)]
    pub chunks_per_wave: i64,
    #[rule(TwoPowersSpan<1, 64>)]
    pub chunk_size: i64,
    #[rule(Span<1, 8>)]
    pub n_mult: i64,
    #[rule(TwoPowersSpan<1, 32>)]
    pub c_mult: i64,
    #[rule(Span<1, 8>)]
    pub waves_c_in_group: i64,
    #[rule(TwoPowersSpan<1, 8>)]
    pub waves_k_in_group: i64,
}

#[derive(Clone, Copy, Debug)]
pub struct ConvAsm3x3uContext {
    pub height: i64,
    pub width: i64,
    pub out_channels: i64,
    pub groups: i64,
}

pub const CONV_ASM_3X3U: ConvAsm3x3uContext = ConvAsm3x3uContext {
    height: 224,
    width: 224,
    out_channels: 64,
    groups: 1,
};

#[derive(RuleSet, Clone, Copy, Debug, PartialEq)]
#[rule_set(context = ConvAsm3x3uContext)]
#[require(
    context.groups == 1 || (context.out_channels % filters_per_wave == 0 && context.out_channels /
    filters_per_wave % context.groups == 0)
)]
#[require(
    2 + (if context.height == output_lines_per_wave { 0 } else { 1 }) + (if context.width %
    ((context.width + (context.width + 63) / 64 - 1) / ((context.width + 63) / 64)) == 0 { 0 }
    else { 1 }) + (if ((context.out_channels / context.groups) & (context.out_channels /
    context.groups - 1)) == 0 || ((context.width + ((context.width + (context.width + 63) / 64 -
    1) / ((context.width + 63) / 64)) - 1) / ((context.width + (context.width + 63) / 64 - 1) /
    ((context.width + 63) / 64))) * (output_lines_per_wave + (if context.height ==
    output_lines_per_wave { 0 } else { 2 })) >= 4 { ((context.width + ((context.width +
    (context.width + 63) / 64 - 1) / ((context.width + 63) / 64)) - 1) / ((context.width +
    (context.width + 63) / 64 - 1) / ((context.width + 63) / 64))) * (output_lines_per_wave + (if
    context.height == output_lines_per_wave { 0 } else { 2 })) } else { 4 }) + (if
    ((context.out_channels / context.groups) & (context.out_channels / context.groups - 1)) == 0
    || ((context.width + ((context.width + (context.width + 63) / 64 - 1) / ((context.width + 63)
    / 64)) - 1) / ((context.width + (context.width + 63) / 64 - 1) / ((context.width + 63) / 64)))
    * (output_lines_per_wave + (if context.height == output_lines_per_wave { 0 } else { 2 })) >= 3
    { ((context.width + ((context.width + (context.width + 63) / 64 - 1) / ((context.width + 63) /
    64)) - 1) / ((context.width + (context.width + 63) / 64 - 1) / ((context.width + 63) / 64))) *
    (output_lines_per_wave + (if context.height == output_lines_per_wave { 0 } else { 2 })) } else
    { 3 }) + ((context.width + ((context.width + (context.width + 63) / 64 - 1) / ((context.width
    + 63) / 64)) - 1) / ((context.width + (context.width + 63) / 64 - 1) / ((context.width + 63) /
    64))) * filters_per_wave * output_lines_per_wave < 256
)]
pub struct ConvAsm3x3u {
    #[rule(Span<0, 9>)]
    pub limit_wave_cnt: i64,
    #[rule(Span<1, 8>)]
    pub filters_per_wave: i64,
    #[rule(Span<1, 8>)]
    pub output_lines_per_wave: i64,
}

#[derive(RuleSet, Clone, Copy, Debug, PartialEq)]
#[require(kwg % kwi == 0)]
#[require(mwg % (mdimc * vwm) == 0)]
#[require(nwg % (ndimc * vwn) == 0)]
#[require(mwg % (mdima * vwm) == 0)]
#[require(nwg % (ndimb * vwn) == 0)]
#[require(kwg % (mdimc * ndimc / mdima) == 0)]
#[require(kwg % (mdimc * ndimc / ndimb) == 0)]
#[require(!(mwg == 128 && nwg == 128 && mdimc == 8 && ndimc == 8))]
pub struct Gemm {
    #[rule(Sequence<0>)]
    pub gemmk: i64,
    #[rule(TwoPowersSpan<16, 128>)]
    pub mwg: i64,
    #[rule(TwoPowersSpan<16, 128>)]
    pub nwg: i64,
    #[rule(Sequence<16, 32>)]
    pub kwg: i64,
    #[rule(TwoPowersSpan<8, 32>)]
    pub mdimc: i64,
    #[rule(TwoPowersSpan<8, 32>)]
    pub ndimc: i64,
    #[rule(TwoPowersSpan<8, 32>)]
    pub mdima: i64,
    #[rule(TwoPowersSpan<8, 32>)]
    pub ndimb: i64,
    #[rule(Sequence<2>)]
    pub kwi: i64,
    #[rule(TwoPowersSpan<1, 8>)]
    pub vwm: i64,
    #[rule(TwoPowersSpan<1, 8>)]
    pub vwn: i64,
    #[rule(Span<0, 1>)]
    pub strm: i64,
    #[rule(Span<0, 1>)]
    pub strn: i64,
    #[rule(Span<0, 1>)]
    pub sa: i64,
    #[rule(Span<0, 1>)]
    pub sb: i64,
    #[rule(Sequence<1>)]
    pub kreg: i64,
    #[rule(Sequence<32>)]
    pub precision: i64,
}

#[derive(Clone, Copy, Debug)]
pub struct HotspotContext {
    pub max_threads: i64,
    pub shared_bytes_per_block: i64,
    pub shared_bytes_per_sm: i64,
}

pub const HOTSPOT: HotspotContext = HotspotContext {
    max_threads: 1024,
    shared_bytes_per_block: 49152,
    shared_bytes_per_sm: 102400,
};

#[derive(RuleSet, Clone, Copy, Debug, PartialEq)]
#[rule_set(context = HotspotContext)]
#[require(block_size_x * block_size_y >= 32)]
#[require(block_size_x * block_size_y <= context.max_threads)]
#[require(temporal_tiling_factor % loop_unroll_factor_t == 0)]
#[require(
    (block_size_x * tile_size_x + 2 * temporal_tiling_factor) * (block_size_y * tile_size_y + 2 *
    temporal_tiling_factor) * (2 + sh_power) * 4 <= context.shared_bytes_per_block
)]
#[require(
    blocks_per_sm == 0 || (block_size_x * tile_size_x + 2 * temporal_tiling_factor) *
    (block_size_y * tile_size_y + 2 * temporal_tiling_factor) * (2 + sh_power) * 4 * blocks_per_sm
    <= context.shared_bytes_per_sm
)]
pub struct Hotspot {
    #[rule(Sequence<4096>)]
    pub grid_width: i64,
    #[rule(Sequence<4096>)]
    pub grid_height: i64,
    #[rule(Join<TwoPowersSpan<1, 16>, Multiplied<Span<1, 32>, 32>>)]
    pub block_size_x: i64,
    #[rule(TwoPowersSpan<1, 32>)]
    pub block_size_y: i64,
    #[rule(Span<1, 10>)]
    pub tile_size_x: i64,
    #[rule(Span<1, 10>)]
    pub tile_size_y: i64,
    #[rule(Span<1, 10>)]
    pub temporal_tiling_factor: i64,
    #[rule(Sequence<10>)]
    pub max_tfactor: i64,
    #[rule(Span<1, 10>)]
    pub loop_unroll_factor_t: i64,
    #[rule(Span<0, 1>)]
    pub sh_power: i64,
    #[rule(Span<0, 4>)]
    pub blocks_per_sm: i64,
}

#[derive(RuleSet, Clone, Copy, Debug, PartialEq)]
#[require(block_size_x * block_size_y >= 32)]
#[require(block_size_x * block_size_y <= 1024)]
#[require(tile_stride_x == 0 || tile_size_x > 1)]
#[require(tile_stride_y == 0 || tile_size_y > 1)]
pub struct Dedispersion {
    #[rule(TwoPowersSpan<1, 32>)]
    pub block_size_x: i64,
    #[rule(Multiplied<Span<4, 32>, 8>)]
    pub block_size_y: i64,
    #[rule(Sequence<1>)]
    pub block_size_z: i64,
    #[rule(Span<1, 4>)]
    pub tile_size_x: i64,
    #[rule(Span<1, 8>)]
    pub tile_size_y: i64,
    #[rule(Span<0, 1>)]
    pub tile_stride_x: i64,
    #[rule(Span<0, 1>)]
    pub tile_stride_y: i64,
    #[rule(Sequence<0>)]
    pub loop_unroll_factor_channel: i64,
}

#[derive(RuleSet, Clone, Copy, Debug, PartialEq)]
#[require(l_cb_res_dest_level <= g_cb_res_dest_level)]
#[require(p_cb_res_dest_level <= l_cb_res_dest_level)]
#[require(input_size_l_1 % l_cb_size_l_1 == 0)]
#[require(l_cb_size_l_1 % p_cb_size_l_1 == 0)]
#[require(input_size_l_1 / l_cb_size_l_1 % num_wg_l_1 == 0)]
#[require(l_cb_size_l_1 / p_cb_size_l_1 % num_wi_l_1 == 0)]
#[require(num_wi_l_1 <= (input_size_l_1 + num_wg_l_1 - 1) / num_wg_l_1)]
#[require(input_size_r_1 % l_cb_size_r_1 == 0)]
#[require(l_cb_size_r_1 % p_cb_size_r_1 == 0)]
#[require(input_size_r_1 / l_cb_size_r_1 % num_wg_r_1 == 0)]
#[require(l_cb_size_r_1 / p_cb_size_r_1 % num_wi_r_1 == 0)]
#[require(num_wi_r_1 <= (input_size_r_1 + num_wg_r_1 - 1) / num_wg_r_1)]
#[require(ocl_dim_l_1 != ocl_dim_r_1)]
#[require(num_wg_r_1 == 1 || num_wg_r_1 % l_cb_size_r_1 == 0)]
pub struct Prl8x8 {
    #[rule(Span<0, 1>)]
    pub cache_l_cb: i64,
    #[rule(Span<0, 1>)]
    pub cache_p_cb: i64,
    #[rule(Sequence<2>)]
    pub g_cb_res_dest_level: i64,
    #[rule(Sequence<2, 1, 0>)]
    pub l_cb_res_dest_level: i64,
    #[rule(Sequence<2, 1, 0>)]
    pub p_cb_res_dest_level: i64,
    #[rule(Sequence<8>)]
    pub input_size_l_1: i64,
    #[rule(Span<1, 8>)]
    pub l_cb_size_l_1: i64,
    #[rule(Span<1, 8>)]
    pub p_cb_size_l_1: i64,
    #[rule(Span<0, 1>)]
    pub ocl_dim_l_1: i64,
    #[rule(Span<1, 8>)]
    pub num_wg_l_1: i64,
    #[rule(Span<1, 8>)]
    pub num_wi_l_1: i64,
    #[rule(Sequence<8>)]
    pub input_size_r_1: i64,
    #[rule(Span<1, 8>)]
    pub l_cb_size_r_1: i64,
    #[rule(Span<1, 8>)]
    pub p_cb_size_r_1: i64,
    #[rule(Span<0, 1>)]
    pub ocl_dim_r_1: i64,
    #[rule(Span<1, 8>)]
    pub num_wg_r_1: i64,
    #[rule(Span<1, 8>)]
    pub num_wi_r_1: i64,
    #[rule(Sequence<1>)]
    pub l_reduction: i64,
    #[rule(Sequence<0>)]
    pub p_write_back: i64,
    #[rule(Sequence<1>)]
    pub l_write_back: i64,
}

#[derive(RuleSet, Clone, Copy, Debug, PartialEq)]
#[require(block_size_x * block_size_y <= 1024)]
#[require(use_padding == 0 || block_size_x % 32 != 0)]
#[require(use_padding == 0 || use_shmem == 1)]
#[require(
    use_shmem == 0 || (block_size_x * tile_size_x + filter_width - 1) * (block_size_y *
    tile_size_y + filter_height - 1) < 12288
)]
pub struct Convolution {
    #[rule(Multiplied<Span<1, 16>, 16>)]
    pub block_size_x: i64,
    #[rule(TwoPowersSpan<1, 16>)]
    pub block_size_y: i64,
    #[rule(Span<1, 4>)]
    pub tile_size_x: i64,
    #[rule(Span<1, 4>)]
    pub tile_size_y: i64,
    #[rule(Span<0, 1>)]
    pub read_only: i64,
    #[rule(Span<0, 1>)]
    pub use_padding: i64,
    #[rule(Span<0, 1>)]
    pub use_shmem: i64,
    #[rule(Sequence<1>)]
    pub use_cmem: i64,
    #[rule(Sequence<15>)]
    pub filter_height: i64,
    #[rule(Sequence<15>)]
    pub filter_width: i64,
}
