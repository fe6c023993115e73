//! A room's code: its address and its secret, in twenty letters and digits.

use std::fmt;
use std::net::SocketAddrV4;
use std::str::FromStr;

/// Crockford's, which leaves out the letters that look like others.
const DIGITS: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const LENGTH: usize = 20;
const SECRET_BITS: u32 = 52;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Code {
    pub address: SocketAddrV4,
    pub secret: u64,
}

impl Code {
    pub(crate) fn new(address: SocketAddrV4, random: u64) -> Self {
        Self { address, secret: random >> (u64::BITS - SECRET_BITS) }
    }
}

impl fmt::Display for Code {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let place = u128::from(self.address.ip().to_bits()) << 16 | u128::from(self.address.port());
        let bits = place << SECRET_BITS | u128::from(self.secret);
        (0..LENGTH).try_for_each(|at| {
            let digit = DIGITS[(bits >> (5 * (LENGTH - 1 - at))) as usize % 32];
            write!(out, "{}{}", if at > 0 && at % 5 == 0 { "-" } else { "" }, char::from(digit))
        })
    }
}

impl FromStr for Code {
    type Err = &'static str;

    /// In any letter case, and with or without its hyphens.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text =
            text.to_ascii_uppercase().replace(['-', ' '], "").replace('O', "0").replace(['I', 'L'], "1");
        let digit = |letter| DIGITS.iter().position(|&own| own == letter);
        let bits = text.bytes().try_fold(0, |bits: u128, letter| Some(bits << 5 | digit(letter)? as u128));
        let bits = bits
            .filter(|_| text.len() == LENGTH)
            .ok_or("a room's code has four groups of five letters and digits")?;
        let place = bits >> SECRET_BITS;
        let address = SocketAddrV4::new(((place >> 16) as u32).into(), place as u16);
        Ok(Self { address, secret: bits as u64 % (1 << SECRET_BITS) })
    }
}
