//! The logarithm and its inverse. The standard ones differ between platforms in their last bits,
//! which could reorder results.

/// The natural logarithm of a positive number.
pub(super) fn ln(x: f32) -> f32 {
    let exponent = (x.to_bits() >> 23) as i32 - 127;
    let mantissa = f32::from_bits(x.to_bits() & 0x007f_ffff | 0x3f80_0000);
    let z = (mantissa - 1.0) / (mantissa + 1.0);
    let series = 1.0 + z * z * (1.0 / 3.0 + z * z * (1.0 / 5.0 + z * z / 7.0));
    exponent as f32 * std::f32::consts::LN_2 + 2.0 * z * series
}

/// About `e` to the power of `x`. It is positive, and never falls as `x` grows.
pub(super) fn exp(x: f32) -> f32 {
    (0..10).fold(1.0 + f64::from(x.clamp(-40.0, 40.0)) / 1024.0, |it, _| it * it) as f32
}

#[cfg(test)]
mod tests {
    #[test]
    fn both_are_close_to_the_real_ones() {
        for x in [0.01_f32, 1.0, 1.001, 1.999, 2.0, 7.5, 123_456.0] {
            assert!((super::ln(x) - x.ln()).abs() < 1e-4, "{x}");
            assert!((super::exp(x.ln()) / x - 1.0).abs() < 0.1, "{x}");
        }
    }
}
