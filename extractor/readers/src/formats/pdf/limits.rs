//! Refuses a PDF whose streams unpack without end, since the PDF library would unpack them into memory.

use std::io::{self, BufRead, BufReader, Read};

use flate2::bufread::ZlibDecoder;
use memchr::memmem;

use crate::{MOST_MEGABYTES, ReadError};

const MOST_BYTES: u64 = (MOST_MEGABYTES as u64) << 20;

/// Deflate packs at most this many bytes into one.
const MOST_RATIO: u64 = 1032;

pub fn check_streams(pdf: &[u8]) -> Result<(), ReadError> {
    let mut start = 0;
    for end in memmem::find_iter(pdf, b"endstream") {
        let object = &pdf[std::mem::replace(&mut start, end + b"endstream".len())..end];
        let Some(keyword) = memmem::find(object, b"stream") else { continue };
        let data = object[keyword + b"stream".len()..].trim_ascii_start();
        let layers = memmem::find_iter(&object[keyword.saturating_sub(2000)..keyword], b"/Fl").count().min(8) as u32;
        if (data.len() as u64).saturating_mul(MOST_RATIO.saturating_pow(layers)) > MOST_BYTES
            && unpacked_size(data, layers) > MOST_BYTES
        {
            return Err(ReadError::Limit(format!("{MOST_MEGABYTES} MB for one stream of a PDF when unpacked")));
        }
    }
    Ok(())
}

/// The largest size at any depth of unpacking, up to just past the limit.
fn unpacked_size(data: &[u8], layers: u32) -> u64 {
    let size_at = |depth: u32| {
        let unpack = |inner: Box<dyn BufRead>, _| Box::new(BufReader::new(ZlibDecoder::new(inner))) as Box<dyn BufRead>;
        let mut stream = (0..depth).fold(Box::new(data) as Box<dyn BufRead>, unpack).take(MOST_BYTES + 1);
        // What came out before an error counts too.
        let _ = io::copy(&mut stream, &mut io::sink());
        MOST_BYTES + 1 - stream.limit()
    };
    (1..=layers).map(size_at).max().unwrap_or(0)
}
