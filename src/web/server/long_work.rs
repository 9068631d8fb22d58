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
use crate::store;

static DOWNLOADS: Semaphore = Semaphore::const_new(1);
static SEARCHES: Semaphore = Semaphore::const_new(1);
static ODDS: Semaphore = Semaphore::const_new(2);

const CHUNK_BYTES: u64 = 256 << 10;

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
    let mut file = tempfile::tempfile().map_err(failed)?;
    fill(&mut file)?.map_err(failed)?;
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
    Ok(store::reader(&copy).and_then(|mut copy| io::copy(&mut copy, out)).map(drop))
}

fn next_chunk(file: File) -> io::Result<Option<(Vec<u8>, File)>> {
    let mut chunk = Vec::with_capacity(CHUNK_BYTES as usize);
    Ok(((&file).take(CHUNK_BYTES).read_to_end(&mut chunk)? > 0).then_some((chunk, file)))
}
