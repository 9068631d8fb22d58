//! Files in and out through the browser. No request names a path on this machine.

use std::io::{self, Write};
use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::State;
use axum::extract::multipart::{Multipart, MultipartError, MultipartRejection};
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use maud::Markup;
use serde::Deserialize;

use super::host::Host;
use super::reply::{Asked, Refused, blocking};
use super::{shell, views};
use crate::campaign::{Cup, importing};
use crate::export::{Format, Scope};
use crate::import::{self, Batch, Choices, Destination};
use crate::rules::Refusal;

/// All the files of one import, with room for their headers.
pub const MAX_UPLOAD: usize = import::MAX_BYTES + (1 << 20);

#[derive(Deserialize)]
pub struct Import {
    destination: Destination,
    /// Without it, the files are only previewed.
    confirm: bool,
}

pub async fn import(
    State(host): State<Arc<Host>>,
    Asked(import): Asked<Import>,
    upload: Result<Multipart, MultipartRejection>,
) -> Result<Markup, Refused> {
    let upload = upload.map_err(|rejection| Refused::malformed(rejection.status(), rejection))?;
    let files = receive(upload).await.map_err(|error| match error.status() {
        status @ StatusCode::PAYLOAD_TOO_LARGE => Refused::with(
            status,
            format!("The files are past the limit of {} MB.", import::MAX_BYTES >> 20),
            "Import fewer or smaller files at a time.",
        ),
        status => Refused::malformed(status, error),
    })?;
    if files.is_empty() {
        return Err(Refused::malformed(StatusCode::BAD_REQUEST, "it holds no file"));
    }
    blocking(move || {
        let state = host.campaign().state()?;
        let mut batch = Batch::new(Choices::new(import.destination).beside(&state));
        files.into_iter().for_each(|(name, bytes)| batch.read(&name, &bytes));
        batch.check()?;
        if import.confirm {
            host.change(|campaign, dice| {
                campaign.change(None, dice, |sitting| sitting.import(batch).map(drop))
            })?;
            return Ok(Markup::default());
        }
        importing::admit(&state, &mut batch, &mut Cup::new(None))?;
        Ok(views::dialogs::preview(&state, &batch))
    })
    .await
}

async fn receive(mut upload: Multipart) -> Result<Vec<(String, Bytes)>, MultipartError> {
    let mut files = Vec::new();
    while let Some(field) = upload.next_field().await? {
        files.push((field.file_name().unwrap_or("the file").to_owned(), field.bytes().await?));
    }
    Ok(files)
}

#[derive(Deserialize)]
pub struct Export {
    format: Format,
}

pub async fn export(
    State(host): State<Arc<Host>>,
    Asked(export): Asked<Export>,
    Asked(scope): Asked<Scope>,
) -> Result<impl IntoResponse, Refused> {
    download(move |out| host.campaign().look(|journal| export.format.file(journal, scope, out))).await
}

pub async fn backup(State(host): State<Arc<Host>>) -> Result<impl IntoResponse, Refused> {
    download(move |out| shell::copy_out(&host.campaign(), out)).await
}

async fn download(
    fill: impl FnOnce(&mut dyn Write) -> Result<io::Result<()>, Refusal> + Send + 'static,
) -> Result<impl IntoResponse, Refused> {
    Ok(([(header::CONTENT_DISPOSITION, "attachment")], blocking(|| shell::download(fill)).await?))
}
