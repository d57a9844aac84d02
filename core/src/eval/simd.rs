//! The meaning of the vector operations that cross lanes.

use super::pure::{choose, fit};
use super::{Cell, Data, Meaning, integer::saturate};
use crate::graph::{Binary, BitTest, Cast, Flags, Simd, Type, signed};

impl Meaning {
    pub(super) fn simd(&self, simd: Simd, flags: Flags, ty: Type, args: &[&Data]) -> Option<Data> {
        if simd == Simd::Indices {
            return Some(Data::new(ty, |lane| Cell::known(lane as u128)));
        }
        let (a, last) = (*args.first()?, *args.last()?);
        let (from, width) = (a.ty.bits(), ty.bits());
        let cast = |cast, cell| if from == width { cell } else { self.cast(cast, Flags::NONE, from, width, cell) };
        let binary = |op, x, y| self.binary(op, Flags::NONE, width, x, y);
        // Neighbours first, as NEON does it.
        let reduce = |op, cells: &[Cell]| {
            let pair = |pair: &[Cell]| pair.iter().copied().reduce(|x, y| self.binary(op, flags, from, x, y));
            let halve = |cells: &Vec<Cell>| (cells.len() > 1).then(|| cells.chunks(2).filter_map(pair).collect());
            std::iter::successors(Some(cells.to_vec()), halve).last()?.pop()
        };
        let of_both = |lane: usize| args[lane / a.cells.len()].cells[lane % a.cells.len()];
        let top_bit = |cell: Cell| cell.moved(1, |x| x >> (from - 1));
        let looked_up = |index: Cell, found: Cell| choose(8, index, true, found, found);
        Some(match simd {
            Simd::PickBytes => Data::new(ty, |lane| {
                let index = last.cells[lane];
                match index.bits & !index.unknown & 0x80 {
                    0 if index.bits & 0x80 == 0 => looked_up(index, a.cells[index.bits as usize % 16]),
                    0 => looked_up(index, Cell::known(0)),
                    _ => Cell::known(0),
                }
            }),
            Simd::Table => Data::new(ty, |lane| {
                let index = last.cells[lane];
                let inside = (index.bits as usize) < 16 * (args.len() - 1);
                looked_up(index, if inside { of_both(index.bits as usize) } else { Cell::known(0) })
            }),
            Simd::InsertPs => Data::new(ty, |lane| match last.cells[0].bits as usize {
                immediate if immediate >> lane & 1 != 0 => Cell::known(0),
                immediate if immediate >> 4 & 3 == lane => args[1].cells[immediate >> 6 & 3],
                _ => a.cells[lane],
            }),
            Simd::Pack(op) => Data::new(ty, |lane| cast(op, of_both(lane))),
            Simd::Extend(op, first) => {
                Data::new(ty, |lane| self.cast(op, Flags::NONE, from, width, a.cells[usize::from(first) + lane]))
            }
            Simd::Narrow(op) | Simd::Convert(op) => Data::new(ty, |lane| match a.cells.get(lane) {
                Some(&cell) => self.cast(op, Flags::NONE, from, width, cell),
                None => Cell::known(0),
            }),
            Simd::BlendBySign => Data::new(ty, |lane| {
                let sign = top_bit(last.cells[lane]);
                choose(width, sign, sign.bits != 0, args[1].cells[lane], a.cells[lane])
            }),
            Simd::SignMask => {
                let signs = Data::new(a.ty.with_bits(1), |lane| top_bit(a.cells[lane]));
                let count = a.cells.len() as u32;
                Data::new(ty, |_| fit(signs.slice(0, count), count, width))
            }
            Simd::MultiplyAddPairs => Data::new(ty, |lane| {
                let product =
                    |at: usize| binary(Binary::Mul, cast(Cast::SExt, a.cells[at]), cast(Cast::SExt, last.cells[at]));
                binary(Binary::Add, product(2 * lane), product(2 * lane + 1))
            }),
            Simd::MultiplyAddBytes => Data::new(ty, |lane| {
                let sources =
                    [a.cells[2 * lane], last.cells[2 * lane], a.cells[2 * lane + 1], last.cells[2 * lane + 1]];
                let sum = sources.chunks(2).map(|pair| pair[0].bits as i128 * signed(pair[1].bits, 8)).sum();
                Cell::derived(saturate(sum, width, true), width, &sources)
            }),
            Simd::SumDistances => Data::new(ty, |lane| {
                let gap = |at: usize| self.binary(Binary::UDistance, Flags::NONE, 8, a.cells[at], last.cells[at]);
                let gaps: Vec<Cell> = (8 * lane..8 * lane + 8).map(gap).collect();
                fit(Cell::derived(gaps.iter().map(|gap| gap.bits).sum(), 16, &gaps), 16, width)
            }),
            Simd::ShiftAll(op) => {
                let count = last.slice(0, last.ty.size().min(64));
                Data::new(ty, |lane| {
                    let shifted = match count.bits < width.into() || op == Binary::AShr {
                        true => binary(op, a.cells[lane], Cell::known(count.bits.min((width - 1).into()))),
                        false => Cell::known(0),
                    };
                    choose(width, count, true, shifted, shifted)
                })
            }
            Simd::Test(test) => {
                let (x, y) = (a.slice(0, 128), last.slice(0, 128));
                let (disjoint, covers) = (x.bits & y.bits == 0, !x.bits & y.bits == 0);
                let answer = match test {
                    BitTest::Disjoint => disjoint,
                    BitTest::Covers => covers,
                    BitTest::Neither => !disjoint && !covers,
                };
                Data::new(ty, |_| fit(Cell::derived(answer.into(), 1, &[x, y]), 1, width))
            }
            Simd::Pairwise(op) => Data::new(ty, |lane| binary(op, of_both(2 * lane), of_both(2 * lane + 1))),
            Simd::AddPairsLong(op) => {
                Data::new(ty, |lane| binary(Binary::Add, cast(op, a.cells[2 * lane]), cast(op, a.cells[2 * lane + 1])))
            }
            Simd::MultiplyLong(op) => {
                Data::new(ty, |lane| binary(Binary::Mul, cast(op, a.cells[lane]), cast(op, last.cells[lane])))
            }
            Simd::MultiplyHalves(op) => Data::new(ty, |lane| {
                let half =
                    |of: &Data| self.cast(op, Flags::NONE, width / 2, width, fit(of.cells[lane], width, width / 2));
                binary(Binary::Mul, half(a), half(last))
            }),
            Simd::Across(op, extend) => {
                let total = cast(extend, reduce(op, &a.cells)?);
                Data::new(ty, |_| total)
            }
            Simd::AddAcrossLong(op) => {
                let total = a.cells.iter().map(|&cell| cast(op, cell)).reduce(|x, y| binary(Binary::Add, x, y))?;
                let total = total.moved(width.min(2 * a.ty.bits()), |bits| bits).tainted(width, &[]);
                Data::new(ty, |lane| if lane == 0 { total } else { self.junk(width, lane) })
            }
            Simd::ReduceLow(op, count) => {
                let total = reduce(op, &a.cells[..count.into()])?;
                Data::new(ty, |lane| if lane == 0 { total } else { self.junk(width, lane) })
            }
            Simd::View => a.reinterpret(ty),
            Simd::FirstLane => Data::new(ty, |_| cast(Cast::SExt, a.cells[0])),
            Simd::Gather => Data::new(ty, |lane| {
                let index = last.lane(lane);
                let found = a.cells.get(index.bits.min(255) as usize).copied().unwrap_or(self.junk(width, lane));
                choose(width, index, true, found, found)
            }),
            Simd::SlideUp | Simd::SlideDown => Data::new(ty, |lane| {
                let [by, end] = [2, 3].map(|operand| args[operand].cells[0].bits.min(255) as usize);
                let from = if simd == Simd::SlideUp { lane.checked_sub(by) } else { Some(lane + by) };
                let moved = |from: usize| args[1].cells.get(from).copied().unwrap_or(self.junk(width, lane));
                from.filter(|_| lane < end).map_or(a.cells[lane], moved)
            }),
            Simd::SlideInLast | Simd::SlideInFirst => {
                let by = if simd == Simd::SlideInLast { 1 } else { -1 };
                let scalar = fit(last.cells[0], last.ty.bits(), width);
                Data::new(ty, |lane| a.cells.get(lane.wrapping_add_signed(by)).copied().unwrap_or(scalar))
            }
            Simd::Compress => {
                let mut kept = a.cells.iter().zip(&last.cells).filter(|(_, flag)| flag.bits != 0);
                Data::new(ty, |lane| kept.next().map_or(self.junk(width, lane), |(&cell, _)| cell))
            }
            Simd::ReduceFrom(_) | Simd::SumInOrder => {
                let op = if let Simd::ReduceFrom(op) = simd { op } else { Binary::FAdd };
                let total =
                    a.cells.iter().fold(last.cells[0], |total, &cell| self.binary(op, flags, width, total, cell));
                Data::new(ty, |lane| if lane == 0 { total } else { self.junk(width, lane) })
            }
            Simd::CountFlags => {
                let count = Cell::derived(a.cells.iter().map(|flag| flag.bits).sum(), 8, &a.cells);
                Data::new(ty, |_| fit(count, 8, width))
            }
            Simd::LoadInterleaved | Simd::StoreInterleaved | Simd::LoadPair | Simd::StorePair => return None,
            Simd::LoadFirst | Simd::StoreFirst | Simd::Indices => return None,
        })
    }
}
