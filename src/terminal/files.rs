//! The files that a shell command names.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use crate::rules::{Refusal, RefusalKind};

/// All of a file, or of standard input for `-`, unless there is more than `limit`.
pub fn read(path: &Path, limit: usize) -> Result<Vec<u8>, Refusal> {
    let mut bytes = Vec::new();
    let mut fill = |source: &mut dyn Read| source.take(limit as u64 + 1).read_to_end(&mut bytes);
    let read = if path == "-" {
        fill(&mut std::io::stdin())
    } else {
        File::open(path).and_then(|mut file| fill(&mut file))
    };
    match read {
        Ok(length) if length <= limit => Ok(bytes),
        Ok(_) => Err(Refusal::new(
            RefusalKind::Limit,
            format!("{} is over the limit of {} MB.", path.display(), limit >> 20),
        )
        .hint("Split it into smaller files.")),
        Err(error) => {
            Err(Refusal::new(RefusalKind::File, format!("{} cannot be read: {error}.", path.display()))
                .hint("Check its name and folder."))
        }
    }
}

/// Replaces an earlier export, but never a campaign, which one slip of Tab could name.
pub fn write(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<io::Result<()>, Refusal>,
) -> Result<(), Refusal> {
    let mut start = [0; 15];
    let peeked = path.is_file() && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok();
    let refusal = |cause| Refusal::new(RefusalKind::File, format!("{} {cause}.", path.display()));
    if peeked && start == *b"SQLite format 3" {
        return Err(refusal("is a campaign or another database, and is never overwritten".to_owned())
            .hint("Choose another file name."));
    }
    let unwritten = |error: io::Error| {
        refusal(format!("cannot be written: {error}")).hint("Check that its folder exists and has space.")
    };
    // A link, a pipe or a device is written through. A file is replaced only by a whole export.
    if path.symlink_metadata().is_ok_and(|there| !there.is_file()) {
        return fill(&mut File::create(path).map_err(unwritten)?)?.map_err(unwritten);
    }
    let folder = path.parent().unwrap_or(path);
    let draft = tempfile::Builder::new().suffix(".partial").make_in(folder, |path| File::create_new(path));
    let mut draft = draft.map_err(unwritten)?;
    fill(draft.as_file_mut())?.map_err(unwritten)?;
    draft.persist(path).map(drop).map_err(|failure| unwritten(failure.error))
}
