//! PDF, read from where its glyphs stand.
//!
//! Each page becomes words, from its text layer or by OCR. Page furniture is taken away, the rest is put in
//! columns and rows, notes are set apart, and rows are joined into paragraphs.

mod columns;
mod furniture;
mod glyphs;
mod limits;
mod notes;
mod ocr;
mod paragraphs;
mod words;

use std::sync::atomic::{AtomicUsize, Ordering};

use hayro::hayro_syntax::page::Page as PdfPage;
use hayro::hayro_syntax::{LoadPdfError, Pdf};
use jurigraph_document::{Language, PartKind};
use rayon::prelude::*;

use self::glyphs::{Fonts, Quality};
pub use self::ocr::{Ocr, OcrError};
use self::words::Page;
use crate::ReadError;
use crate::builder::Builder;
use crate::draft::Draft;

const MOST_PAGES: usize = 20_000;

pub fn read(bytes: &[u8], ocr: &dyn Ocr) -> Result<Draft, ReadError> {
    let malformed = |cause: &str| ReadError::Malformed { format: "PDF", cause: cause.into() };
    // A reader could rebuild a cut file's index, and would then miss pages without a sign.
    if bytes.starts_with(b"%PDF")
        && memchr::memmem::rfind(&bytes[bytes.len().saturating_sub(1 << 16)..], b"%%EOF").is_none()
    {
        return Err(ReadError::Truncated("the PDF lacks its end marker".into()));
    }
    limits::check_streams(bytes)?;
    let pdf = Pdf::new(bytes.to_vec()).map_err(|error| match error {
        LoadPdfError::Decryption(_) => {
            ReadError::Unsupported("the PDF needs a password; save a copy without one".into())
        }
        LoadPdfError::Invalid => malformed("its pages can't be found"),
    })?;
    if pdf.pages().len() > MOST_PAGES {
        return Err(ReadError::Limit(format!("{MOST_PAGES} pages")));
    }

    let pages = read_pages(pdf.pages(), ocr)?;
    let unread: Vec<_> =
        pages.iter().zip(1..).filter(|(page, _)| page.has_unread_image).map(|(_, number)| number.to_string()).collect();
    if unread.len() * 10 > pages.len() {
        return Err(OcrError::NotInstalled.into());
    }
    let mut draft = compose(pages);
    draft.warnings.extend(
        (!unread.is_empty())
            .then(|| format!("the image on page {} was not read; install tesseract-ocr for that", unread.join(", "))),
    );
    Ok(draft)
}

/// Shares the work among the threads of the pool that it runs in. Outside a pool it stays on this thread.
fn map_in_pool<T: Send, U: Send>(items: Vec<T>, work: impl Fn(T) -> U + Sync + Send) -> Vec<U> {
    match rayon::current_thread_index() {
        Some(_) => items.into_par_iter().map(work).collect(),
        None => items.into_iter().map(work).collect(),
    }
}

/// Each thread takes the next page that is left, so that it parses each font once.
fn read_pages<'a>(pages: &'a [PdfPage<'a>], ocr: &dyn Ocr) -> Result<Vec<Page>, ReadError> {
    let (next, threads) =
        (AtomicUsize::new(0), rayon::current_thread_index().map_or(1, |_| rayon::current_num_threads()));
    let shares = map_in_pool(vec![(); threads], |()| {
        let mut fonts = Fonts::default();
        let numbers =
            std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed)).take_while(|&number| number < pages.len());
        numbers
            .map(|number| Ok((number, read_page(&pages[number], &mut fonts, ocr)?)))
            .collect::<Result<Vec<_>, ReadError>>()
    });
    let mut read: Vec<_> = shares.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect();
    read.sort_by_key(|&(number, _)| number);
    Ok(read.into_iter().map(|(_, page)| page).collect())
}

fn read_page<'a>(page: &'a PdfPage<'a>, fonts: &mut Fonts<'a>, ocr: &dyn Ocr) -> Result<Page, ReadError> {
    let layer = glyphs::text_layer(page, fonts)?;
    let mut page = match layer.quality() {
        Quality::Sound => layer.page,
        _ if ocr.knows(Language::ENGLISH) => ocr::recognize(page, ocr)?,
        Quality::CaptionedImage => Page { has_unread_image: true, ..layer.page },
        Quality::Unreadable => return Err(OcrError::NotInstalled.into()),
    };
    furniture::remove_line_numbers(&mut page);

    Ok(page)
}

fn compose(mut pages: Vec<Page>) -> Draft {
    let mastheads = furniture::remove_running_heads(&mut pages);
    let ocr_pages = pages.iter().zip(1..).filter(|(page, _)| page.is_ocr).map(|(_, number)| number).collect();
    let body_size = words::usual_size(pages.iter().flat_map(|page| page.words.iter().step_by(4)));
    let (mut body, mut footnotes, mut margins) = (Vec::new(), Vec::new(), Vec::new());
    for (mut layout, rules) in map_in_pool(pages, |page| (columns::lay_out(page.words), page.rules)) {
        notes::take_footnotes(&mut layout.columns, &rules, body_size, &mut footnotes);
        body.append(&mut layout.columns);
        margins.append(&mut layout.margins);
    }

    let joiner = paragraphs::Joiner::new(&body);
    let mut builder = Builder::default();
    joiner.write_body(&body, &mut builder);
    let notes = footnotes.iter().map(|note| (PartKind::Footnote, Some(note.number.clone()), &note.rows));
    for (kind, number, rows) in notes.chain(margins.iter().map(|rows| (PartKind::Margin, None, rows))) {
        builder.open(kind);
        builder.part().into_iter().for_each(|part| part.number.clone_from(&number));
        builder.text(&joiner.join(rows));
        builder.close();
    }
    let mut draft = Draft { has_caption: true, mastheads, ..builder.finish() };
    draft.metadata.ocr_pages = ocr_pages;
    draft
}
