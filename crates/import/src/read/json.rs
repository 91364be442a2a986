//! A streaming JSON scanner. It holds one buffer and one token, however long a line or an array is.

use std::io::Read;

use super::number::{leading_decimal, machine_number};
use super::source::Window;
use crate::problem::{Cause, MAX_JSON_DEPTH, MAX_LINE_BYTES, Stop};

pub struct Json<'a> {
    window: Window<'a>,
    token: Vec<u8>,
    depth: usize,
    line: u64,
}

impl<'a> Json<'a> {
    pub fn new(stream: Box<dyn Read + 'a>) -> Self {
        Self {
            window: Window::new(stream),
            token: Vec::new(),
            depth: 0,
            line: 1,
        }
    }

    pub fn line(&self) -> u64 {
        self.line
    }

    pub fn expected(&self, what: &'static str) -> Stop {
        Cause::BadJson(what).at(self.line)
    }

    /// The next byte that is not white space, or `None` at the end of the file.
    #[inline]
    pub fn peek_or_end(&mut self) -> Result<Option<u8>, Stop> {
        loop {
            for (offset, &byte) in self.window.unread().iter().enumerate() {
                if !byte.is_ascii_whitespace() {
                    self.window.advance(offset);
                    return Ok(Some(byte));
                }
                self.line += u64::from(byte == b'\n');
            }
            self.window.advance(self.window.unread().len());
            if !self.window.refill()? {
                return Ok(None);
            }
        }
    }

    #[inline]
    pub fn peek(&mut self) -> Result<u8, Stop> {
        self.peek_or_end()?
            .ok_or_else(|| Cause::CutOff.at(self.line))
    }

    #[inline]
    fn take(&mut self, byte: u8, what: &'static str) -> Result<(), Stop> {
        if self.peek()? != byte {
            return Err(self.expected(what));
        }
        self.window.advance(1);
        Ok(())
    }

    /// Enters an array or an object. False if it is empty, and so already left.
    pub fn enter(&mut self, opening: u8) -> Result<bool, Stop> {
        self.take(
            opening,
            if opening == b'[' {
                "a list"
            } else {
                "an object"
            },
        )?;
        self.depth += 1;
        if self.depth > MAX_JSON_DEPTH {
            return Err(Cause::TooDeep.at(self.line));
        }
        Ok(!self.leave(if opening == b'[' { b']' } else { b'}' })?)
    }

    #[inline]
    fn leave(&mut self, closing: u8) -> Result<bool, Stop> {
        let closed = self.peek()? == closing;
        if closed {
            self.window.advance(1);
            self.depth -= 1;
        }
        Ok(closed)
    }

    /// After an item: whether another follows before `closing`.
    #[inline]
    pub fn more(&mut self, closing: u8) -> Result<bool, Stop> {
        Ok(!self.leave(closing)?
            && self
                .take(b',', "a comma or a closing bracket")
                .map(|()| true)?)
    }

    pub fn key(&mut self) -> Result<String, Stop> {
        let key = self.string()?;
        self.take(b':', "a colon")?;
        Ok(key)
    }

    pub fn string(&mut self) -> Result<String, Stop> {
        self.scan_string()?;
        let text = String::from_utf8_lossy(&self.token);
        if !text.contains('\\') {
            return Ok(text.into_owned());
        }
        serde_json::from_str(&format!("\"{text}\"")).map_err(|_| self.expected("a valid escape"))
    }

    /// A string's content or a bare word, as text.
    pub fn scalar(&mut self) -> Result<String, Stop> {
        if self.peek()? == b'"' {
            return self.string();
        }
        self.scan_word()?;
        Ok(if self.token == b"null" {
            String::new()
        } else {
            String::from_utf8_lossy(&self.token).into_owned()
        })
    }

    /// A number, quoted or not. `null` is NaN.
    pub fn number(&mut self) -> Result<f64, Stop> {
        let quoted = self.peek()? == b'"';
        let unread = self.window.unread();
        if let Some((number, length)) = leading_decimal(unread)
            && unread.get(length).is_some_and(|&next| ends_word(next))
        {
            self.window.advance(length);
            return Ok(number);
        }
        if quoted {
            self.scan_string()
        } else {
            self.scan_word()
        }?;
        let null = (self.token == b"null").then_some(f64::NAN);
        machine_number(&self.token)
            .or(null)
            .ok_or_else(|| self.expected("a number"))
    }

    /// Reads a run of `[time,"value"],` as Prometheus writes it, which is nearly all of a large file. It stops before
    /// anything else, the list's last item included, and leaves that to the general methods.
    #[inline(never)]
    pub fn compact_pairs(&mut self, mut each: impl FnMut(f64, f64)) {
        let unread = self.window.unread();
        let mut rest = unread;
        let pair = |bytes: &[u8]| {
            let (time, time_length) = leading_decimal(bytes.strip_prefix(b"[")?)?;
            let after_time = bytes[1 + time_length..].strip_prefix(b",\"")?;
            let (value, value_length) = leading_decimal(after_time)?;
            after_time[value_length..].starts_with(b"\"],").then_some((
                time,
                value,
                time_length + value_length + 6,
            ))
        };
        while let Some((time, value, length)) = pair(rest) {
            each(time, value);
            rest = &rest[length..];
        }
        self.window.advance(unread.len() - rest.len());
    }

    pub fn skip(&mut self) -> Result<(), Stop> {
        let (opening, closing) = match self.peek()? {
            b'[' => (b'[', b']'),
            b'{' => (b'{', b'}'),
            b'"' => return self.scan_string(),
            _ => return self.scan_word(),
        };
        let mut more = self.enter(opening)?;
        while more {
            if opening == b'{' {
                self.key()?;
            }
            self.skip()?;
            more = self.more(closing)?;
        }
        Ok(())
    }

    fn scan_string(&mut self) -> Result<(), Stop> {
        self.take(b'"', "text in quotation marks")?;
        let mut escaped = false;
        self.scan(|byte| {
            let ends = byte == b'"' && !escaped;
            escaped = byte == b'\\' && !escaped;
            ends
        })?;
        self.window.advance(1);
        Ok(())
    }

    fn scan_word(&mut self) -> Result<(), Stop> {
        self.scan(ends_word)?;
        if self.token.is_empty() {
            Err(self.expected("a value"))
        } else {
            Ok(())
        }
    }

    /// Fills `token` up to the byte that ends it.
    fn scan(&mut self, mut ends: impl FnMut(u8) -> bool) -> Result<(), Stop> {
        self.token.clear();
        loop {
            let unread = self.window.unread();
            let end = unread.iter().position(|&byte| ends(byte));
            let length = end.unwrap_or(unread.len());
            self.token.extend_from_slice(&unread[..length]);
            self.window.advance(length);
            if self.token.len() > MAX_LINE_BYTES {
                return Err(self.expected("a value within the limit of 1 MB"));
            } else if end.is_some() {
                return Ok(());
            } else if !self.window.refill()? {
                return Err(Cause::CutOff.at(self.line));
            }
        }
    }
}

fn ends_word(byte: u8) -> bool {
    matches!(byte, b',' | b']' | b'}') || byte.is_ascii_whitespace()
}
