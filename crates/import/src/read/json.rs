//! A streaming JSON scanner. It holds one buffer and one token, however long a line or an array is.
//!
//! Kept for speed: with serde_json and `DeserializeSeed`, the whole import of a 60 MB Prometheus answer takes 2.0 times
//! as long from a reader and 1.8 times from a slice (native, opt-level 3, best of 5). serde_json decodes the escapes.

use std::io::Read;

use serde_json::{Map, Value};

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

    /// Calls `item` at each of a list's items, which it must read or skip.
    pub fn each_item(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let mut more = self.enter(b'[')?;
        while more {
            item(self)?;
            more = self.more(b']')?;
        }
        Ok(())
    }

    /// Calls `member` with each of an object's keys. It must read or skip the value.
    pub fn each_member(
        &mut self,
        mut member: impl FnMut(&mut Self, String) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let mut more = self.enter(b'{')?;
        while more {
            let key = self.key()?;
            member(self, key)?;
            more = self.more(b'}')?;
        }
        Ok(())
    }

    /// One small value whole, with every scalar as text and without the members called `skipped`.
    pub fn tree(&mut self, skipped: &[&str]) -> Result<Value, Stop> {
        match self.peek()? {
            b'[' => {
                let mut items = Vec::new();
                self.each_item(|json| json.tree(skipped).map(|item| items.push(item)))?;
                Ok(Value::Array(items))
            }
            b'{' => {
                let mut members = Map::new();
                self.each_member(|json, key| {
                    if skipped.contains(&key.as_str()) {
                        return json.skip();
                    }
                    members.insert(key, json.tree(skipped)?);
                    Ok(())
                })?;
                Ok(Value::Object(members))
            }
            _ => self.scalar().map(Value::String),
        }
    }

    pub fn skip(&mut self) -> Result<(), Stop> {
        match self.peek()? {
            b'[' => self.each_item(Self::skip),
            b'{' => self.each_member(|json, _| json.skip()),
            b'"' => self.scan_string(),
            _ => self.scan_word(),
        }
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
