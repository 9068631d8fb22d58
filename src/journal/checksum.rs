//! SQLite notices a broken page, but not a changed figure inside a good one. So each row has a checksum.

/// CRC-32 over the row's other columns: numbers as 8 bytes, little end first, then texts, each ended by a zero.
pub fn of(numbers: &[i64], texts: &[&[u8]]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    for number in numbers {
        hasher.update(&number.to_le_bytes());
    }
    for text in texts {
        hasher.update(text);
        hasher.update(&[0]);
    }
    hasher.finalize()
}
