//! Dumps and tables, streamed from one snapshot of the library.

use std::io::{self, BufWriter, Write};
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::{Body, Bytes};
use axum::extract::{Path, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use jurigraph_graph::tables::{Table, TableFormat};
use jurigraph_graph::{Snapshot, StoreError, rdf};
use oxigraph::io::RdfFormat;
use tokio::runtime::Handle;
use tokio::sync::{Semaphore, mpsc};
use tokio_stream::wrappers::ReceiverStream;

use crate::app::{App, Shared};
use crate::problem::{Problem, Result};

pub const DUMP_EXTENSIONS: [&str; 3] = ["nq", "trig", "jsonld"];

const MOST_AT_ONCE: usize = 4;
/// An open snapshot holds up a purge, so a client that stops reading is dropped.
const PATIENCE: Duration = Duration::from_secs(30);

pub fn routes() -> Router<Arc<App>> {
    Router::new().route("/download/{file}", get(download))
}

async fn download(State(app): Shared, Path(file): Path<String>) -> Result<Response> {
    let (name, extension) = file.rsplit_once('.').ok_or_else(Problem::not_found)?;
    let (media_type, format) = match (name, RdfFormat::from_extension(extension), extension) {
        ("dump", Some(format), _) if DUMP_EXTENSIONS.contains(&extension) => {
            return stream(&app, format.media_type(), move |library, output| rdf::dump(library, format, output));
        }
        (.., "csv") => ("text/csv; charset=utf-8", TableFormat::Csv),
        (.., "parquet") => ("application/vnd.apache.parquet", TableFormat::Parquet),
        _ => return Err(Problem::not_found()),
    };
    let table: Table = name.parse().map_err(|_| Problem::not_found())?;
    stream(&app, media_type, move |library, output| table.write(library, format, output))
}

pub struct Chunks(mpsc::Sender<io::Result<Bytes>>, Handle);

impl Write for Chunks {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let sent = self.1.block_on(self.0.send_timeout(Ok(Bytes::copy_from_slice(bytes)), PATIENCE));
        sent.map(|()| bytes.len()).map_err(|_| io::ErrorKind::BrokenPipe.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// If `write` fails, the connection is cut before the last chunk, so a client never takes a part for the whole.
pub fn stream(
    app: &App,
    media_type: &'static str,
    write: impl FnOnce(&Snapshot<'_>, BufWriter<Chunks>) -> Result<(), StoreError> + Send + 'static,
) -> Result<Response> {
    static RUNNING: Semaphore = Semaphore::const_new(MOST_AT_ONCE);
    let busy = |_| {
        Problem::new(
            StatusCode::TOO_MANY_REQUESTS,
            format!("the limit is {MOST_AT_ONCE} downloads at once; try again later"),
        )
    };
    let (permit, store, (sender, receiver)) =
        (RUNNING.try_acquire().map_err(busy)?, app.store.clone(), mpsc::channel(5));
    let room_for_error = sender.clone().try_reserve_owned().map_err(io::Error::other)?;
    let output = BufWriter::with_capacity(1 << 17, Chunks(sender, Handle::current()));
    tokio::task::spawn_blocking(move || {
        if let Err(error) = store.library().and_then(|mut library| write(&library.snapshot()?, output)) {
            tracing::debug!("a download ended early: {error}");
            room_for_error.send(Err(io::Error::other(error)));
        }
        drop(permit);
    });
    Ok(([(header::CONTENT_TYPE, media_type)], Body::from_stream(ReceiverStream::new(receiver))).into_response())
}
