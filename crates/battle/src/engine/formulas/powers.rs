//! A cache of recent results of `^`. It costs more than all the rest of a damage formula, and meets the same
//! few ratios again and again.

use std::cell::{Cell, OnceCell};

use tiltyard_syntax::formula::Binary;

const PLACE_BITS: u32 = 8;

#[derive(Clone, Copy, Debug)]
struct Power {
    operands: [u64; 2],
    value: f64,
}

#[derive(Clone, Debug, Default)]
pub struct Powers(OnceCell<Box<[Cell<Power>]>>);

impl Powers {
    #[inline(never)]
    pub fn raise(&self, base: f64, exponent: f64) -> f64 {
        let work_out = |base: f64, exponent: f64| Power {
            operands: [base, exponent].map(f64::to_bits),
            value: Binary::Power.apply(base, exponent),
        };
        let table = self.0.get_or_init(|| vec![Cell::new(work_out(0.0, 0.0)); 1 << PLACE_BITS].into());
        let operands = [base, exponent].map(f64::to_bits);
        let hash = (operands[0] ^ operands[1].rotate_left(32)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let place = &table[(hash >> (u64::BITS - PLACE_BITS)) as usize];
        if place.get().operands != operands {
            place.set(work_out(base, exponent));
        }
        place.get().value
    }
}
