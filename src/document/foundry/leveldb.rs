//! A LevelDB database of one record, which is what Foundry calls a compendium pack.
//!
//! The record sits in the write-ahead log. LevelDB replays that into a table when it first opens the folder.

use crc::{CRC_32_ISCSI, Crc};

const BLOCK: usize = 32 * 1024;
/// Of a fragment: its checksum, length and kind.
const HEADER: usize = 7;
const LOG_NUMBER: u8 = 3;

/// The database's files, by name.
pub fn database(key: &str, value: &[u8]) -> [(String, Vec<u8>); 3] {
    let comparator = 1;
    let log_number = 2;
    let next_file = 3;
    let last_sequence = 4;
    let numbers = [
        log_number,
        LOG_NUMBER,
        next_file,
        LOG_NUMBER + 1,
        last_sequence,
        0,
    ];
    let manifest = [
        &[comparator][..],
        &counted(b"leveldb.BytewiseComparator"),
        &numbers,
    ]
    .concat();
    let sequence = 1_u64.to_le_bytes();
    let records = 1_u32.to_le_bytes();
    let put = [1];
    let batch = [
        &sequence[..],
        &records,
        &put,
        &counted(key.as_bytes()),
        &counted(value),
    ]
    .concat();
    [
        ("CURRENT".into(), b"MANIFEST-000002\n".into()),
        ("MANIFEST-000002".into(), log(&manifest)),
        (format!("{LOG_NUMBER:06}.log"), log(&batch)),
    ]
}

/// With its length in front, seven bits to a byte.
fn counted(bytes: &[u8]) -> Vec<u8> {
    let mut counted = Vec::new();
    let mut left = bytes.len();
    while left >= 0x80 {
        counted.push(left as u8 | 0x80);
        left >>= 7;
    }
    counted.push(left as u8);
    counted.extend(bytes);
    counted
}

/// One record, as a fragment to each block.
fn log(record: &[u8]) -> Vec<u8> {
    let fragments = record.chunks(BLOCK - HEADER);
    let last = fragments.len() - 1;
    let mut log = Vec::new();
    for (n, fragment) in fragments.enumerate() {
        let kind: u8 = match (n == 0, n == last) {
            (true, true) => 1,
            (true, false) => 2,
            (false, false) => 3,
            (false, true) => 4,
        };
        let checked = [&[kind], fragment].concat();
        let masked = Crc::<u32>::new(&CRC_32_ISCSI)
            .checksum(&checked)
            .rotate_right(15)
            .wrapping_add(0xa282_ead8);
        log.extend(
            masked
                .to_le_bytes()
                .into_iter()
                .chain((fragment.len() as u16).to_le_bytes())
                .chain(checked),
        );
    }
    log
}
