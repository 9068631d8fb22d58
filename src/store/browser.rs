//! Files in the browser's private file system, which one worker at a time may hold. A folder is only part of a name.
//!
//! A file that SQLite has open cannot be read or moved, and no two connections may share one.

use std::cell::OnceCell;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use chrono::{DateTime, Utc};
use sqlite_wasm_rs::WasmOsCallback;
use sqlite_wasm_rs::vfs::VfsFilesManager;
use sqlite_wasm_rs::vfs::transfer::{DbTransfer, ExportSource};
use sqlite_wasm_vfs::sahpool::{OpfsSAHError, OpfsSAHPoolCfgBuilder, OpfsSAHPoolUtil, install};

pub const NO_ROOM: &str = "This browser’s storage may be full. Download a copy under Files, then erase old campaigns or free some space, and reload.";

const SCRATCH: &str = "scratch";
/// The most files that one request may make.
const SPARE_FILES: usize = 6;

thread_local! {
    static POOL: OnceCell<OpfsSAHPoolUtil> = const { OnceCell::new() };
}

/// `place` keeps two copies of the site on one host apart.
pub async fn open(place: &str) -> io::Result<()> {
    let options = OpfsSAHPoolCfgBuilder::new().directory(place).build();
    let opened = install::<WasmOsCallback>(&options, true).await.map_err(failed)?;
    POOL.with(|pool| drop(pool.set(opened)));
    // A closed page drops nothing.
    names().iter().filter(|path| path.starts_with(SCRATCH)).try_for_each(|path| remove(path))
}

/// Only a waiting caller can get new files from the browser, so they are taken ahead of need.
pub async fn make_room() -> io::Result<()> {
    pool().ensure_capacity(names().len() + SPARE_FILES).await.map_err(failed)
}

fn pool() -> OpfsSAHPoolUtil {
    POOL.with(|pool| pool.get().cloned()).expect("the shell opens the store before it takes a request")
}

fn failed(error: OpfsSAHError) -> io::Error {
    io::Error::other(error.to_string())
}

fn names() -> Vec<PathBuf> {
    pool().names().unwrap_or_default().into_iter().map(PathBuf::from).collect()
}

fn existing(path: &Path) -> io::Result<String> {
    if exists(path) { Ok(path.to_string_lossy().into_owned()) } else { Err(ErrorKind::NotFound.into()) }
}

pub fn exists(path: &Path) -> bool {
    pool().contains(&path.to_string_lossy()).unwrap_or(false)
}

/// Unknown while the file is open, or has a write to roll back.
pub fn length(path: &Path) -> io::Result<Option<u64>> {
    Ok(pool().open_export(&existing(path)?).ok().map(|file| file.size()))
}

/// The pool keeps no dates.
pub fn modified(_: &Path) -> Option<DateTime<Utc>> {
    None
}

/// Nobody else can write to these files or replace them, so one stamp does for all.
#[derive(Clone, Copy, PartialEq)]
pub struct Stamp {
    pub length: u64,
}

impl Stamp {
    pub fn is_same_file(self, _: Self) -> bool {
        true
    }
}

pub fn stamp(path: &Path) -> Option<Stamp> {
    exists(path).then_some(Stamp { length: 0 })
}

pub fn full_name(path: &Path) -> io::Result<PathBuf> {
    Ok(path.to_owned())
}

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    pool().export_db(&existing(path)?).map_err(failed)
}

pub fn reader(path: &Path) -> io::Result<io::Cursor<Vec<u8>>> {
    read(path).map(io::Cursor::new)
}

pub fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if exists(path) {
        return Err(ErrorKind::AlreadyExists.into());
    }
    pool().import_db_unchecked(&path.to_string_lossy(), bytes).map_err(failed)
}

/// With its rollback journal, which would keep the name from being used again.
pub fn remove(path: &Path) -> io::Result<()> {
    let name = existing(path)?;
    [name.clone(), name + "-journal"]
        .iter()
        .try_for_each(|name| pool().remove(name).map(drop).map_err(failed))
}

/// A copy, so an interruption can leave both files but never neither.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    create(to, &read(from)?)?;
    remove(from)
}

pub fn replace(from: &Path, to: &Path) -> io::Result<()> {
    let bytes = read(from)?;
    if exists(to) {
        remove(to)?;
    }
    // First, so that the room for the copy is certain.
    remove(from)?;
    create(to, &bytes)
}

pub fn make_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

pub fn list(folder: &Path) -> Vec<PathBuf> {
    names().into_iter().filter(|path| path.parent() == Some(folder)).collect()
}

pub struct Scratch(PathBuf);

impl Scratch {
    pub fn new() -> io::Result<Self> {
        Ok(Self(Path::new(SCRATCH).join(rand::random::<u64>().to_string())))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        list(&self.0).iter().for_each(|path| drop(remove(path)));
    }
}
