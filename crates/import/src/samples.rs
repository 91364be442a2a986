//! (time, value) pairs in about a byte each, and a merge that replays several such streams in time order.
//!
//! A GPU's step is only known once all its samples are, so they must be kept. Most arrive at a steady spacing with a
//! whole percentage, which is one byte; a repeat of the last sample only raises a count.

/// Values are whole numbers: a reading is stored in thousandths.
pub const THOUSANDTHS: f64 = 1000.0;

const CHUNK_SAMPLES: u32 = 4096;
/// Tags up to here are a whole reading.
const LAST_WHOLE: u8 = 100;
/// Tags up to here repeat the last sample `tag - LAST_WHOLE` times.
const LAST_REPEAT: u8 = 252;
const VALUE: u8 = 253;
const SPACING: u8 = 254;
const SPACING_AND_VALUE: u8 = 255;

#[derive(Clone, Default)]
struct Chunk {
    bytes: Vec<u8>,
    count: u32,
    earliest: i64,
    latest: i64,
}

/// What the next sample is written relative to.
#[derive(Default)]
struct Last {
    time: i64,
    spacing: i64,
    value: u64,
    /// Whether the last byte is a repeat count with room to grow.
    repeating: bool,
}

#[derive(Default)]
pub struct Samples {
    full: Vec<Chunk>,
    open: Chunk,
    last: Last,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub time: i64,
    pub value: u64,
    /// Which of the merged streams it came from.
    pub stream: usize,
}

impl Samples {
    #[inline(always)]
    pub fn push(&mut self, time: i64, value: u64) {
        if self.open.count == CHUNK_SAMPLES {
            self.seal();
        }
        let (chunk, last) = (&mut self.open, &mut self.last);
        if chunk.count == 0 {
            (chunk.earliest, chunk.latest) = (time, time);
        }
        chunk.count += 1;
        chunk.earliest = chunk.earliest.min(time);
        chunk.latest = chunk.latest.max(time);

        let spacing = time - last.time;
        let steady = spacing == last.spacing;
        let repeating = steady && value == last.value;
        let bytes = &mut chunk.bytes;
        if repeating {
            match bytes.last_mut() {
                Some(count) if last.repeating && *count < LAST_REPEAT => *count += 1,
                _ => bytes.push(LAST_WHOLE + 1),
            }
        } else {
            let whole =
                value <= u64::from(LAST_WHOLE) * 1000 && (value as u32).is_multiple_of(1000);
            if !steady {
                bytes.push(if whole { SPACING } else { SPACING_AND_VALUE });
                write_varint(bytes, ((spacing << 1) ^ (spacing >> 63)) as u64);
            } else if !whole {
                bytes.push(VALUE);
            }
            if whole {
                bytes.push((value as u32 / 1000) as u8)
            } else {
                write_varint(bytes, value)
            }
        }
        *last = Last {
            time,
            spacing,
            value,
            repeating,
        };
    }

    #[cold]
    fn seal(&mut self) {
        // The clone is exactly as large as its content, and the open buffer is used again.
        self.full.push(self.open.clone());
        self.open.bytes.clear();
        self.open.count = 0;
        self.last = Last::default();
    }

    /// Gives back spare room once no more samples are expected.
    pub fn shrink(&mut self) {
        self.open.bytes.shrink_to_fit();
    }

    pub fn count(&self) -> u64 {
        self.chunks().map(|chunk| u64::from(chunk.count)).sum()
    }

    /// The first and last time of each stretch in which time never goes back, in the order written.
    pub fn rising_runs(&self) -> Vec<(i64, i64)> {
        let (mut runs, mut points) = (Vec::<(i64, i64)>::new(), Vec::new());
        for chunk in self.chunks() {
            points.clear();
            chunk.decode(0, &mut points);
            for Point { time, .. } in &points {
                match runs.last_mut() {
                    Some((_, end)) if *end <= *time => *end = *time,
                    _ => runs.push((*time, *time)),
                }
            }
        }
        runs
    }

    pub fn is_all_zero(&self) -> bool {
        let mut points = Vec::new();
        self.chunks().all(|chunk| {
            points.clear();
            chunk.decode(0, &mut points);
            points.iter().all(|point| point.value == 0)
        })
    }

    /// The earliest and the latest time.
    pub fn range(&self) -> Option<(i64, i64)> {
        self.chunks()
            .map(|chunk| (chunk.earliest, chunk.latest))
            .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
    }

    fn chunks(&self) -> impl Iterator<Item = &Chunk> {
        self.full
            .iter()
            .chain([&self.open])
            .filter(|chunk| chunk.count > 0)
    }
}

#[inline]
fn write_varint(bytes: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

#[inline]
fn read_varint(bytes: &mut std::slice::Iter<u8>) -> u64 {
    let (mut number, mut shift) = (0, 0);
    for &byte in bytes {
        number |= u64::from(byte & 0x7f) << shift;
        shift += 7;
        if byte < 0x80 {
            break;
        }
    }
    number
}

impl Chunk {
    #[inline(never)]
    fn decode(&self, stream: usize, points: &mut Vec<Point>) {
        let (mut time, mut spacing, mut value) = (0, 0, 0);
        let mut bytes = self.bytes.iter();
        while let Some(&tag) = bytes.next() {
            let mut count = 1;
            if tag <= LAST_WHOLE {
                value = u64::from(tag) * 1000;
            } else if tag <= LAST_REPEAT {
                count = tag - LAST_WHOLE;
            } else {
                if tag != VALUE {
                    let zigzag = read_varint(&mut bytes);
                    spacing = (zigzag >> 1) as i64 ^ -((zigzag & 1) as i64);
                }
                if tag == SPACING {
                    continue;
                }
                value = read_varint(&mut bytes);
            }
            for _ in 0..count {
                time += spacing;
                points.push(Point {
                    time,
                    value,
                    stream,
                });
            }
        }
    }
}

/// Calls `moment` once for each distinct time, in order, with every point at that time.
pub fn merge<'a>(streams: impl IntoIterator<Item = &'a Samples>, mut moment: impl FnMut(&[Point])) {
    let streams: Vec<_> = streams.into_iter().collect();
    in_batches(&streams, &mut |points| {
        for together in points.chunk_by(|a, b| a.time == b.time) {
            moment(together);
        }
    });
}

/// Hands over all points in time order, some at a time.
///
/// Only chunks that overlap in time are unpacked together. Browsers optimize a function only between calls, so the
/// work on each batch is kept out of this loop.
#[inline(never)]
pub fn in_batches(streams: &[&Samples], batch: &mut dyn FnMut(&[Point])) {
    let numbered = streams.iter().enumerate();
    let mut chunks: Vec<_> = numbered
        .flat_map(|(stream, all)| all.chunks().map(move |chunk| (stream, chunk)))
        .collect();
    chunks.sort_by_key(|(_, chunk)| chunk.earliest);
    let (mut points, mut held) = (Vec::new(), 0);
    for (position, (stream, chunk)) in chunks.iter().enumerate() {
        chunk.decode(*stream, &mut points);
        let next = chunks.get(position + 1).map(|(_, chunk)| chunk.earliest);
        // Waiting until the backlog has doubled keeps a shuffled file from being sorted over and over.
        if next.is_some() && points.len() < 2 * held {
            continue;
        }
        if !points.is_sorted_by_key(|point| point.time) {
            points.sort_by_key(|point| point.time);
        }
        let ready = points.partition_point(|point| next.is_none_or(|next| point.time < next));
        batch(&points[..ready]);
        points.drain(..ready);
        held = points.len();
    }
}
