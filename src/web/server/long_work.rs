//! Keeping downloads and searches from taking the workers and the memory that commands need.

use std::fs::File;
use std::io::{self, Read, Seek, Write};

use axum::body::Body;
use axum::extract::Request;
use axum::http::header;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use futures_util::stream;
use tokio::sync::Semaphore;

use crate::campaign::Campaign;
use crate::demo::scratch_folder;
use crate::rules::{Refusal, RefusalKind};

static DOWNLOADS: Semaphore = Semaphore::const_new(1);
static SEARCHES: Semaphore = Semaphore::const_new(1);
static ODDS: Semaphore = Semaphore::const_new(2);

const CHUNK_BYTES: u64 = 256 << 10;
const SYNC_BYTES: usize = 4 << 20;

/// A file that is synced as it grows. Left to the system, it is written out at once, and a command's own sync waits.
struct Spool {
    file: File,
    unsynced: usize,
}

impl Write for Spool {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.unsynced > SYNC_BYTES {
            self.file.sync_data()?;
            self.unsynced = 0;
        }
        self.file.write(bytes).inspect(|written| self.unsynced += written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Has a request for long work wait for those of its kind, without holding a worker.
pub async fn in_turn(request: Request, next: Next) -> Response {
    let queue = match request.uri().path() {
        "/page/export" | "/page/backup" => &DOWNLOADS,
        "/page/bestiary" => &SEARCHES,
        "/page/odds" => &ODDS,
        _ => return next.run(request).await,
    };
    let turn = queue.acquire().await;
    // A task of its own, since the work goes on even if whoever asked has left.
    let work = tokio::spawn(async move { (next.run(request).await, turn).0 });
    work.await.unwrap_or_else(|_| axum::http::StatusCode::INTERNAL_SERVER_ERROR.into_response())
}

/// What `fill` writes, by way of a temporary file: a refusal comes whole, and a slow browser holds up nothing.
pub fn download(
    fill: impl FnOnce(&mut dyn Write) -> Result<io::Result<()>, Refusal>,
) -> Result<Response, Refusal> {
    let failed = |error: io::Error| {
        Refusal::new(RefusalKind::File, format!("The download could not be made ready: {error}."))
            .advise("Check that the computer's temporary folder has space.")
    };
    let mut spool = Spool { file: tempfile::tempfile().map_err(failed)?, unsynced: 0 };
    fill(&mut spool)?.map_err(failed)?;
    let mut file = spool.file;
    let length = file.stream_position().and_then(|length| file.rewind().map(|()| length)).map_err(failed)?;
    let chunks =
        stream::try_unfold(file, async |file| tokio::task::spawn_blocking(|| next_chunk(file)).await?);
    Ok(([(header::CONTENT_LENGTH, length)], Body::from_stream(chunks)).into_response())
}

/// By way of a backup, since a terminal may be writing to the campaign's own file.
pub fn copy_out(campaign: &Campaign, out: &mut dyn Write) -> Result<io::Result<()>, Refusal> {
    let folder = scratch_folder()?;
    let copy = folder.path().join("backup.woundbook");
    campaign.back_up(&copy)?;
    let copy = File::options().read(true).write(true).open(&copy);
    Ok(copy.and_then(|mut copy| io::copy(&mut copy, out).and_then(|_| shrink_away(&copy))))
}

fn next_chunk(file: File) -> io::Result<Option<(Vec<u8>, File)>> {
    let mut chunk = Vec::with_capacity(CHUNK_BYTES as usize);
    (&file).take(CHUNK_BYTES).read_to_end(&mut chunk)?;
    // With the last chunk, since a body of known length is not asked for more.
    if (&file).stream_position()? == file.metadata()?.len() {
        shrink_away(&file)?;
    }
    Ok((!chunk.is_empty()).then_some((chunk, file)))
}

/// Freeing a large file at one stroke holds up every sync on its disk, a command's included.
fn shrink_away(file: &File) -> io::Result<()> {
    let mut lengths = (0..file.metadata()?.len() as usize).step_by(SYNC_BYTES).skip(1).rev();
    lengths.try_for_each(|length| file.set_len(length as u64).and_then(|()| file.sync_data()))
}
