//! A dropped file, read in slices so that its size does not matter.

use std::cell::RefCell;
use std::io::{self, Read};

use import::{Source, Upload};
use js_sys::{ArrayBuffer, Date, Uint8Array};
use web_sys::{File, FileReaderSync};
use workers::import::Reply;
use workers::reply;

/// Enough for a reader that wants only a file's first rows, even in UTF-16.
const OPENING_BYTES: f64 = (5 << 20) as f64;
/// Each slice has a fixed cost, so up to this size all that follows the opening is one.
const LARGE_FILE_BYTES: f64 = (128 << 20) as f64;
/// A large file's samples need the memory.
const SLICE_OF_A_LARGE_FILE_BYTES: f64 = (12 << 20) as f64;
/// Chromium collects once it has been asked for this much more.
const BALLAST_BYTES: u32 = 64 << 20;
/// Each report has the page drawn again, which takes a core from the reading.
const MS_BETWEEN_REPORTS: f64 = 150.0;

pub struct Dropped {
    file: File,
    /// A file is opened several times before it is read through. Until then, its first slice is kept.
    opening: RefCell<Option<Uint8Array>>,
}

impl Dropped {
    pub fn new(file: File) -> Self {
        Self {
            file,
            opening: RefCell::default(),
        }
    }
}

impl Upload for Dropped {
    fn name(&self) -> String {
        self.file.name()
    }
}

impl Source for Dropped {
    fn open(&self) -> Box<dyn Read + '_> {
        let slice = self.opening.borrow().clone().unwrap_or_else(no_bytes);
        Box::new(Slices {
            dropped: self,
            size: self.file.size(),
            fetched: slice.length().into(),
            reported_at: Date::now(),
            slice,
            taken: 0,
        })
    }
}

fn no_bytes() -> Uint8Array {
    Uint8Array::new_with_length(0)
}

struct Slices<'a> {
    dropped: &'a Dropped,
    size: f64,
    fetched: f64,
    reported_at: f64,
    slice: Uint8Array,
    taken: u32,
}

impl Slices<'_> {
    fn fetch(&mut self) -> io::Result<()> {
        (self.slice, self.taken) = (no_bytes(), 0);
        let is_opening = self.fetched == 0.0;
        self.slice = if is_opening {
            self.next_bytes(OPENING_BYTES)?
        } else if self.size <= LARGE_FILE_BYTES {
            self.next_bytes(self.size)?
        } else {
            // The collector would let hundreds of megabytes of spent slices gather. Ballast is never touched, so it
            // takes no memory, but it counts towards the next collection. With one a slice, that still comes late.
            ArrayBuffer::new(BALLAST_BYTES);
            let slice = self.next_bytes(SLICE_OF_A_LARGE_FILE_BYTES)?;
            ArrayBuffer::new(BALLAST_BYTES);
            slice
        };
        // Only a later slice lets go of it, so many small files would all be held at once.
        let opening = (is_opening && self.fetched < self.size).then(|| self.slice.clone());
        self.dropped.opening.replace(opening);
        Ok(())
    }

    fn next_bytes(&mut self, most: f64) -> io::Result<Uint8Array> {
        let end = self.size.min(self.fetched + most);
        let part = self.dropped.file.slice_with_f64_and_f64(self.fetched, end);
        let bytes = part.and_then(|part| FileReaderSync::new()?.read_as_array_buffer(&part));
        let bytes = bytes.map_err(|_| {
            io::Error::other("it is a folder, or has changed or moved since it was chosen")
        })?;
        self.fetched = end;
        Ok(Uint8Array::new(&bytes))
    }
}

impl Read for Slices<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.taken == self.slice.length() && self.fetched < self.size {
            self.fetch()?;
        }
        let count = buffer
            .len()
            .min((self.slice.length() - self.taken) as usize);
        self.slice
            .subarray(self.taken, self.taken + count as u32)
            .copy_to(&mut buffer[..count]);
        self.taken += count as u32;
        if Date::now() > self.reported_at + MS_BETWEEN_REPORTS {
            self.reported_at = Date::now();
            let share = (self.fetched - f64::from(self.slice.length() - self.taken)) / self.size;
            reply(&Reply::Progress(self.dropped.name(), share));
        }
        Ok(count)
    }
}
