//! The CPU engine's operations: plain loops over packs of f32, which compile to SIMD. NaN stands
//! for none.

use std::array;
use std::hint::black_box;

use formula::{Fold, Operation};

pub const LANES: usize = 16;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Pack(pub [f32; LANES]);

impl Pack {
    pub const ZERO: Self = Self([0.0; LANES]);
}

/// The number that every lane holds, if there is one.
fn uniform(packs: &[Pack]) -> Option<f32> {
    match packs {
        [Pack(lanes)] if lanes.iter().all(|lane| *lane == lanes[0]) => Some(lanes[0]),
        _ => None,
    }
}

pub fn copy(out: &mut [Pack], from: &[Pack]) {
    match from {
        [only] => out.fill(*only),
        _ => out.copy_from_slice(from),
    }
}

/// Takes one month into a fold, in the lanes whose `last` month it has not passed.
pub fn fold_month(fold: Fold, so_far: &mut [Pack], values: &[Pack], month: usize, last: &[Pack]) {
    // The least and the greatest pass over a month with no result.
    match fold {
        _ if month == 0 => copy(so_far, values),
        Fold::Sum => join(so_far, values, month, last, |a, b| a + b),
        Fold::Least => join(so_far, values, month, last, |a, b| {
            if (b < a) | a.is_nan() { b } else { a }
        }),
        Fold::Greatest => join(so_far, values, month, last, |a, b| {
            if (b > a) | a.is_nan() { b } else { a }
        }),
        Fold::RateOfReturn => unreachable!("a solver has no plan"),
    }
}

#[inline(always)]
fn join(
    so_far: &mut [Pack],
    values: &[Pack],
    month: usize,
    last: &[Pack],
    apply: impl Fn(f32, f32) -> f32,
) {
    if uniform(last).is_some_and(|last| month as f32 <= last) && values.len() == so_far.len() {
        for (so_far, values) in so_far.iter_mut().zip(values) {
            so_far.0 = array::from_fn(|lane| apply(so_far.0[lane], values.0[lane]));
        }
        return;
    }
    for (index, so_far) in so_far.iter_mut().enumerate() {
        let [values, last] = [values, last].map(|packs| packs[index.min(packs.len() - 1)].0);
        for lane in 0..LANES {
            let joined = apply(so_far.0[lane], values[lane]);
            let is_running = month as f32 <= last[lane];
            so_far.0[lane] = if is_running { joined } else { so_far.0[lane] };
        }
    }
}

pub fn binary(operation: Operation, out: &mut [Pack], a: &[Pack], b: &[Pack]) {
    match operation {
        Operation::Add => lanewise(out, a, b, |a, b| a + b),
        Operation::Subtract => lanewise(out, a, b, |a, b| a - b),
        Operation::Multiply => lanewise(out, a, b, |a, b| a * b),
        Operation::Divide => lanewise(out, a, b, divide),
        Operation::DivideDown => lanewise(out, a, b, |a, b| divide(a, b).floor()),
        Operation::DivideUp => lanewise(out, a, b, |a, b| divide(a, b).ceil()),
        Operation::Min => lanewise(out, a, b, |a, b| if (a < b) | a.is_nan() { a } else { b }),
        // Against a known floor, this is one instruction.
        Operation::Max if uniform(b).is_some() => {
            lanewise(out, a, b, |a, b| if a < b { b } else { a })
        }
        Operation::Max => lanewise(out, a, b, |a, b| if (a > b) | a.is_nan() { a } else { b }),
        Operation::Less => lanewise(out, a, b, |a, b| compared(a, b, a < b)),
        Operation::Equal => lanewise(out, a, b, |a, b| compared(a, b, a == b)),
        Operation::Otherwise => lanewise(out, a, b, |a, b| if a.is_nan() { b } else { a }),
        // SIMD has no such instructions, so the reference's own formulas serve.
        Operation::Power | Operation::Series => lanewise(out, a, b, |a, b| {
            let [a, b] = [a, b].map(|operand| (!operand.is_nan()).then_some(f64::from(operand)));
            operation.apply(a, b).map_or(f32::NAN, |value| value as f32)
        }),
    }
}

#[inline(always)]
fn divide(a: f32, b: f32) -> f32 {
    a / if b > 0.0 { b } else { f32::NAN }
}

#[inline(always)]
fn compared(a: f32, b: f32, holds: bool) -> f32 {
    if a.is_nan() | b.is_nan() {
        f32::NAN
    } else {
        f32::from(holds)
    }
}

#[inline(always)]
fn lanewise(out: &mut [Pack], a: &[Pack], b: &[Pack], apply: impl Fn(f32, f32) -> f32) {
    let apply = |out: &mut Pack, a: Pack, b: Pack| {
        (0..LANES).for_each(|lane| out.0[lane] = apply(a.0[lane], b.0[lane]))
    };
    match (a, b) {
        (&[a], _) => out.iter_mut().zip(b).for_each(|(out, b)| apply(out, a, *b)),
        (_, &[b]) => out.iter_mut().zip(a).for_each(|(out, a)| apply(out, *a, b)),
        _ => out
            .iter_mut()
            .zip(a)
            .zip(b)
            .for_each(|((out, a), b)| apply(out, *a, *b)),
    }
}

pub fn select(out: &mut [Pack], operands: [&[Pack]; 3]) {
    let [condition, yes, no] = operands;
    // Many conditions do not vary across the lanes.
    if let Some(known) = uniform(condition) {
        return copy(out, if known != 0.0 { yes } else { no });
    }
    for (index, out) in out.iter_mut().enumerate() {
        let [condition, yes, no] = operands.map(|packs| packs[index.min(packs.len() - 1)].0);
        for lane in 0..LANES {
            let chosen = if condition[lane] != 0.0 {
                yes[lane]
            } else {
                no[lane]
            };
            out.0[lane] = if condition[lane].is_nan() {
                f32::NAN
            } else {
                chosen
            };
        }
    }
}

/// In how many of the first `samples` lanes `left` is above `right`.
pub fn count_above(left: &[Pack], right: &[Pack], samples: usize) -> u32 {
    let mut counts = [0u32; LANES];
    let mut count = |a: &Pack, b: &Pack| {
        (0..LANES).for_each(|lane| counts[lane] += u32::from(a.0[lane] > b.0[lane]))
    };
    match (left, right) {
        _ if left.len() == right.len() => left.iter().zip(right).for_each(|(a, b)| count(a, b)),
        // With the one pack held in registers, LLVM vectorizes across packs instead of lanes, at a third of the speed.
        ([a], _) => right.iter().for_each(|b| count(black_box(a), b)),
        _ => left.iter().for_each(|a| count(a, black_box(&right[0]))),
    }
    let (last_left, last_right) = (&left[left.len() - 1].0, &right[right.len() - 1].0);
    let padding =
        ((samples - 1) % LANES + 1..LANES).filter(|&lane| last_left[lane] > last_right[lane]);
    counts.iter().sum::<u32>() - padding.count() as u32
}
