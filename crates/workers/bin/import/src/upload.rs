//! A dropped file, read in slices so that its size does not matter.

use std::io::{self, Read};

use import::{Source, Upload};
use js_sys::{ArrayBuffer, Uint8Array};
use web_sys::{File, FileReaderSync};
use workers::import::Reply;
use workers::reply;

/// Slices start small, since a reader may want only the first bytes, and grow because each has a
/// fixed cost.
const FIRST_SLICE_BYTES: f64 = (1 << 18) as f64;
const GROWTH: f64 = 16.0;
const LARGEST_SLICE_BYTES: f64 = (64 << 20) as f64;
/// Past this size, a file's samples need the memory.
const LARGE_FILE_BYTES: f64 = (256 << 20) as f64;
const SLICE_OF_A_LARGE_FILE_BYTES: f64 = (8 << 20) as f64;
const BALLAST: u32 = 8;
/// Chromium collects once it has been asked for this much more.
const MOST_BALLAST_BYTES: u32 = 64 << 20;
const PROGRESS_STEP: f64 = 0.05;

pub struct Dropped(pub File);

impl Upload for Dropped {
    fn name(&self) -> String {
        self.0.name()
    }
}

impl Source for Dropped {
    fn open(&self) -> Box<dyn Read + '_> {
        Box::new(Slices {
            file: &self.0,
            size: self.0.size(),
            fetched: 0.0,
            reported: 0.0,
            slice: Uint8Array::new_with_length(0),
            taken: 0,
        })
    }
}

struct Slices<'a> {
    file: &'a File,
    size: f64,
    fetched: f64,
    reported: f64,
    slice: Uint8Array,
    taken: u32,
}

impl Slices<'_> {
    fn fetch(&mut self) -> io::Result<()> {
        let largest = match self.size > LARGE_FILE_BYTES {
            true => SLICE_OF_A_LARGE_FILE_BYTES,
            false => LARGEST_SLICE_BYTES,
        };
        let length = (self.fetched * GROWTH).clamp(FIRST_SLICE_BYTES, largest);
        let end = self.size.min(self.fetched + length);

        // The collector would let hundreds of megabytes of spent slices gather. Ballast is never touched, so it
        // takes no memory, but it counts towards the next collection. With one a slice, that still comes late.
        let spent = std::mem::replace(&mut self.slice, Uint8Array::new_with_length(0)).length();
        let add_ballast = || ArrayBuffer::new(MOST_BALLAST_BYTES.min(spent * BALLAST));
        self.taken = 0;
        add_ballast();
        let part = self.file.slice_with_f64_and_f64(self.fetched, end);
        let bytes = part.and_then(|part| FileReaderSync::new()?.read_as_array_buffer(&part));
        let bytes = bytes.map_err(|_| {
            io::Error::other("it is a folder, or has changed or moved since it was chosen")
        })?;
        add_ballast();
        (self.slice, self.fetched) = (Uint8Array::new(&bytes), end);
        Ok(())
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
        let share = (self.fetched - f64::from(self.slice.length() - self.taken)) / self.size;
        if share > self.reported + PROGRESS_STEP {
            self.reported = share;
            reply(&Reply::Progress(self.file.name(), share));
        }
        Ok(count)
    }
}
