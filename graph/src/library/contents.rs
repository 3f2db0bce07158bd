//! How the large values are packed.

use std::cell::RefCell;
use std::io::{self, Read};

use serde::Serialize;
use serde::de::DeserializeOwned;
use zstd::bulk::{Compressor, Decompressor};

use crate::error::Result;

thread_local! {
    static COMPRESSOR: RefCell<Compressor<'static>> = RefCell::new(Compressor::new(1).expect("level 1 exists"));
    static DECOMPRESSOR: RefCell<Decompressor<'static>> = RefCell::default();
}

pub fn pack(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut packed = COMPRESSOR.with_borrow_mut(|compressor| compressor.compress(bytes))?;
    packed.shrink_to_fit();
    Ok(packed)
}

pub fn pack_json(value: &impl Serialize) -> io::Result<Vec<u8>> {
    pack(&serde_json::to_vec(value)?)
}

fn damaged() -> io::Error {
    io::Error::other("the library holds a damaged text")
}

pub fn unpack(packed: &[u8]) -> Result<Vec<u8>> {
    let size = zstd::zstd_safe::get_frame_content_size(packed).ok().flatten().ok_or_else(damaged)?;
    Ok(DECOMPRESSOR.with_borrow_mut(|decompressor| decompressor.decompress(packed, size as usize))?)
}

pub fn unpack_text(packed: &[u8]) -> Result<String> {
    Ok(String::from_utf8(unpack(packed)?).map_err(|_| damaged())?)
}

/// About the first `bytes` of a long text, and all of a short one.
pub fn unpack_start(packed: &[u8], bytes: usize) -> Result<String> {
    if zstd::zstd_safe::get_frame_content_size(packed).ok().flatten().is_none_or(|size| size <= 2 * bytes as u64) {
        return unpack_text(packed);
    }
    let mut start = vec![0; bytes];
    zstd::Decoder::with_buffer(packed)?.read_exact(&mut start)?;
    Ok(start.utf8_chunks().next().map_or("", |chunk| chunk.valid()).into())
}

pub fn unpack_json<T: DeserializeOwned>(packed: &[u8]) -> Result<T> {
    Ok(serde_json::from_str(&unpack_text(packed)?)?)
}
