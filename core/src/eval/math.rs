//! Values for the C library's functions. They are near the true ones, and no rule or fold ever relies on them.

use crate::graph::{Format, Math};

/// `second` is the last operand: a float, an `i32`, or the first again.
pub fn compute(op: Math, format: Format, first: u128, second: u128) -> u128 {
    let (x, y, exponent) = (format.number(first), format.number(second), second as i32);
    let number = match op {
        Math::Sin => x.sin(),
        Math::Cos => x.cos(),
        Math::Tan => x.tan(),
        Math::Asin => x.asin(),
        Math::Acos => x.acos(),
        Math::Atan => x.atan(),
        Math::Sinh => x.sinh(),
        Math::Cosh => x.cosh(),
        Math::Tanh => x.tanh(),
        Math::Exp => x.exp(),
        Math::Exp2 => x.exp2(),
        Math::Exp10 => 10f64.powf(x),
        Math::Log => x.ln(),
        Math::Log2 => x.log2(),
        Math::Log10 => x.log10(),
        Math::Pow => x.powf(y),
        Math::Atan2 => x.atan2(y),
        Math::Powi => x.powf(exponent.into()),
        // In three steps, since the power of two alone may be out of range.
        Math::Ldexp => {
            let exponent = exponent.clamp(-3000, 3000);
            [exponent / 3, exponent / 3, exponent - 2 * (exponent / 3)]
                .iter()
                .fold(x, |x, &step| x * f64::from(step).exp2())
        }
    };
    // A half is computed as a float.
    format.nearest(if format == Format::Half { (number as f32).into() } else { number })
}
