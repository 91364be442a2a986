//! A dropped file to a stream of text: unzip if gzipped, enforce the size limit, decode if there is a byte-order mark.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use crate::account::{Account, Fate, Quote};
use crate::problem::{Cause, MAX_FILE_BYTES, MAX_LINE_BYTES, Stop, excerpt};

const BUFFER_BYTES: usize = 256 << 10;

/// Bytes that can be read from the start any number of times.
pub trait Source {
    fn open(&self) -> Box<dyn Read + '_>;
}

impl Source for Vec<u8> {
    fn open(&self) -> Box<dyn Read + '_> {
        Box::new(self.as_slice())
    }
}

pub fn first_bytes(stream: impl Read, count: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(count).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn unpacked(source: &dyn Source) -> io::Result<impl Read + '_> {
    let mut raw = source.open();
    let magic = first_bytes(&mut raw, 2)?;
    let gzipped = magic == [0x1f, 0x8b];
    let whole = io::Cursor::new(magic).chain(raw);
    let stream: Box<dyn Read> = if gzipped {
        Box::new(Gunzip(MultiGzDecoder::new(whole)))
    } else {
        Box::new(whole)
    };
    Ok(Limited {
        stream,
        left: MAX_FILE_BYTES,
    })
}

pub fn text(source: &dyn Source) -> io::Result<Box<dyn Read + '_>> {
    Ok(Box::new(
        DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(unpacked(source)?),
    ))
}

struct Gunzip<R>(MultiGzDecoder<R>);

impl<R: Read> Read for Gunzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0
            .read(buffer)
            .map_err(|_| io::Error::other(Cause::BadGzip))
    }
}

/// Fails once more than `left` bytes have been read.
struct Limited<R> {
    stream: R,
    left: u64,
}

impl<R: Read> Read for Limited<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.stream.read(buffer)?;
        self.left = self
            .left
            .checked_sub(count as u64)
            .ok_or_else(|| io::Error::other(Cause::FileTooLarge))?;
        Ok(count)
    }
}

/// A window on a stream, for scanners that work on slices.
pub struct Window<'a> {
    stream: Box<dyn Read + 'a>,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
}

impl<'a> Window<'a> {
    pub fn new(stream: Box<dyn Read + 'a>) -> Self {
        Self {
            stream,
            buffer: vec![0; BUFFER_BYTES],
            start: 0,
            end: 0,
        }
    }

    #[inline]
    pub fn unread(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    #[inline]
    pub fn advance(&mut self, count: usize) {
        self.start += count;
    }

    /// Adds to the unread bytes. False at the end of the stream.
    pub fn refill(&mut self) -> io::Result<bool> {
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        if self.end == self.buffer.len() {
            self.buffer.resize(self.end * 2, 0);
        }
        let count = self.stream.read(&mut self.buffer[self.end..])?;
        self.end += count;
        Ok(count > 0)
    }
}

#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub text: &'a [u8],
    pub number: u64,
    /// Whether the file ends here with no line end, so that the line may be cut off.
    pub unterminated: bool,
}

pub struct Lines<'a> {
    window: Window<'a>,
    after_return: bool,
    /// The number of the line last returned.
    pub number: u64,
    /// Whether the file ends on that line, with no line end.
    pub unterminated: bool,
}

impl<'a> Lines<'a> {
    pub fn new(stream: Box<dyn Read + 'a>) -> Self {
        Self {
            window: Window::new(stream),
            after_return: false,
            number: 0,
            unterminated: false,
        }
    }

    /// Hands `read` each line that is not blank, and enters it in the account.
    pub fn each(
        mut self,
        account: &mut Account,
        mut read: impl FnMut(Line) -> Result<Fate, Stop>,
    ) -> Result<(), Stop> {
        while let Some(length) = self.next_line()?.map(<[u8]>::len) {
            let end = self.window.start - usize::from(!self.unterminated);
            let line = Line {
                text: self.window.buffer[end - length..end].trim_ascii_end(),
                number: self.number,
                unterminated: self.unterminated,
            };
            if !line.text.is_empty() {
                account.enter(read(line)?, || Quote {
                    line: line.number,
                    text: excerpt(line.text),
                });
            }
        }
        Ok(())
    }

    /// The next line without its ending, which may be LF, CRLF or CR.
    pub fn next_line(&mut self) -> Result<Option<&[u8]>, Stop> {
        let window = &mut self.window;
        if self.after_return
            && (!window.unread().is_empty() || window.refill()?)
            && window.unread()[0] == b'\n'
        {
            window.advance(1);
        }
        let mut searched = 0;
        let (length, ending) = loop {
            let unread = window.unread();
            if let Some(offset) = memchr::memchr2(b'\n', b'\r', &unread[searched..]) {
                self.after_return = unread[searched + offset] == b'\r';
                break (searched + offset, 1);
            }
            searched = unread.len();
            if searched > MAX_LINE_BYTES || !window.refill()? {
                break (searched, 0);
            }
        };
        self.number += 1;
        if length > MAX_LINE_BYTES {
            return Err(Cause::LineTooLong.at(self.number));
        }
        self.unterminated = ending == 0;
        let start = window.start;
        window.advance(length + ending);
        Ok((length + ending > 0).then(|| &window.buffer[start..start + length]))
    }
}
