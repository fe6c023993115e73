//! Turns a text back into bytes, in the encoding that its file has.

use encoding_rs::{Encoding, UTF_8, UTF_16LE};

/// A text in the encoding of `model`, with its byte-order mark if it has one.
pub fn encode_like(model: &[u8], text: &str) -> Vec<u8> {
    let (encoding, mark) = Encoding::for_bom(model).unwrap_or((UTF_8, 0));
    let mut bytes = model[..mark].to_vec();
    if encoding == UTF_8 {
        bytes.extend(text.bytes());
    } else {
        let order = if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
        bytes.extend(text.encode_utf16().flat_map(order));
    }
    bytes
}
