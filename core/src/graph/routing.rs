//! Where each byte of a whole register comes from.

use super::{ANY_BYTE, ByteMask, Pick, SEGMENT_BYTES, Type, ZERO_BYTE, byte_of, source_of};

/// The size of the widest register that is shuffled as bytes. It has two segments, its halves.
pub const WIDEST_BYTES: usize = 2 * SEGMENT_BYTES;

const ZERO: u8 = 2 * WIDEST_BYTES as u8;
const FREE: u8 = ZERO + 1;

/// A shuffle of the bytes of two inputs, of one segment or two. The bytes past its end are free.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Routing {
    entries: [u8; WIDEST_BYTES],
    bytes: u8,
}

impl Routing {
    pub fn new(bytes: usize, mut pick: impl FnMut(usize) -> Pick) -> Self {
        let mut routing = Self { entries: [FREE; WIDEST_BYTES], bytes: bytes as u8 };
        (0..bytes).for_each(|place| routing.set(place, pick(place)));
        routing
    }

    /// From where each lane of `width` bytes comes.
    pub fn of_lanes(bytes: usize, width: usize, pick: impl Fn(usize) -> Pick) -> Self {
        Self::new(bytes, |place| match pick(place / width) {
            Pick::From(input, lane) => Pick::From(input, lane * width + place % width),
            marker => marker,
        })
    }

    /// The same mask within each segment.
    pub fn repeating(mask: &ByteMask, bytes: usize) -> Self {
        Self::new(bytes, |place| match mask[place % SEGMENT_BYTES] {
            ZERO_BYTE => Pick::Zero,
            ANY_BYTE => Pick::Nothing,
            entry => {
                let (input, byte) = source_of(entry);
                Pick::From(input, place - place % SEGMENT_BYTES + byte)
            }
        })
    }

    pub fn bytes(&self) -> usize {
        self.bytes.into()
    }

    pub fn ty(&self) -> Type {
        Type::I8.times(self.bytes())
    }

    /// The same, with a free upper half if it had none.
    pub fn widened(self) -> Self {
        Self { bytes: WIDEST_BYTES as u8, ..self }
    }

    #[inline]
    pub fn pick(&self, place: usize) -> Pick {
        match self.entries[place] {
            ZERO => Pick::Zero,
            FREE => Pick::Nothing,
            entry => Pick::From(usize::from(entry) / WIDEST_BYTES, usize::from(entry) % WIDEST_BYTES),
        }
    }

    #[inline]
    pub fn set(&mut self, place: usize, pick: Pick) {
        self.entries[place] = match pick {
            Pick::From(input, byte) => (input * WIDEST_BYTES + byte) as u8,
            Pick::Zero => ZERO,
            Pick::Nothing => FREE,
        };
    }

    pub fn picks(&self) -> impl Iterator<Item = Pick> {
        (0..self.bytes()).map(|place| self.pick(place))
    }

    /// With each place given what `change` makes of it and its pick.
    pub fn map(&self, change: impl Fn(usize, Pick) -> Pick) -> Self {
        Self::new(self.bytes(), |place| change(place, self.pick(place)))
    }

    /// It has the bytes of `goal`, wherever that wants any.
    pub fn gives(&self, goal: &Self) -> bool {
        !goal.any(|place, wanted| (wanted != FREE) & (wanted != self.entries[usize::from(place)]))
    }

    /// Whether a test holds of some place and its entry. With no early exit, it is done on all of them at once.
    #[inline(always)]
    fn any(&self, test: impl Fn(u8, u8) -> bool) -> bool {
        (0..WIDEST_BYTES).fold(false, |found, place| found | test(place as u8, self.entries[place]))
    }

    pub fn reads(&self, input: usize) -> bool {
        self.any(|_, entry| entry / WIDEST_BYTES as u8 == input as u8)
    }

    pub fn has_zeros(&self) -> bool {
        self.any(|_, entry| entry == ZERO)
    }

    /// No byte leaves its place, whichever input it comes from.
    pub fn is_in_place(&self) -> bool {
        !self.any(|place, entry| (entry < ZERO) & (entry % WIDEST_BYTES as u8 != place))
    }

    /// What the inputs must be for it to give `goal`, if any will do.
    pub fn pull_back(&self, goal: &Self) -> Option<[Self; 2]> {
        let fails = |place: u8, own: u8| {
            let wanted = goal.entries[usize::from(place)];
            (own >= ZERO) & (wanted != FREE) & (wanted != own)
        };
        if self.any(fails) {
            return None;
        }
        let mut inputs = [[FREE; WIDEST_BYTES]; 2];
        for (&own, &wanted) in self.entries.iter().zip(&goal.entries) {
            let Some(entry) = inputs.as_flattened_mut().get_mut(usize::from(own)).filter(|_| wanted != FREE) else {
                continue;
            };
            if *entry != FREE && *entry != wanted {
                return None;
            }
            *entry = wanted;
        }
        Some(inputs.map(|entries| Self { entries, bytes: WIDEST_BYTES as u8 }))
    }

    /// Some byte comes from the other half.
    pub fn crosses(&self) -> bool {
        self.any(|place, entry| (entry < ZERO) & ((entry ^ place) & SEGMENT_BYTES as u8 != 0))
    }

    /// One half, with each byte counted from the start of the half that it comes from.
    pub fn half(&self, half: usize) -> ByteMask {
        std::array::from_fn(|place| match self.pick(half * SEGMENT_BYTES + place) {
            Pick::From(input, byte) => byte_of(input, byte % SEGMENT_BYTES),
            Pick::Zero => ZERO_BYTE,
            Pick::Nothing => ANY_BYTE,
        })
    }

    /// The one mask that gives it when each segment is shuffled by that.
    pub fn repeated(&self) -> Option<ByteMask> {
        if self.crosses() {
            return None;
        }
        let mut mask = self.half(0);
        for (low, high) in mask.iter_mut().zip(self.half(1)).filter(|&(_, high)| high != ANY_BYTE) {
            if *low != ANY_BYTE && *low != high {
                return None;
            }
            *low = high;
        }
        Some(mask)
    }

    /// The greatest width in bytes, up to 8, at which it moves only whole lanes.
    pub fn widest_lanes(&self) -> usize {
        let is_whole = |width: usize| self.entries[..self.bytes()].chunks(width).all(is_whole);
        [8, 4, 2].into_iter().find(|&width| is_whole(width)).unwrap_or(1)
    }

    /// Where each lane of this width comes from. Its lanes must be whole.
    pub fn lanes(&self, width: usize) -> impl ExactSizeIterator<Item = Pick> {
        (0..self.bytes()).step_by(width).map(move |first| {
            let mut picks = (first..first + width).map(|place| self.pick(place));
            match picks.find(|&pick| pick != Pick::Nothing) {
                Some(Pick::From(input, byte)) => Pick::From(input, byte / width),
                marker => marker.unwrap_or(Pick::Nothing),
            }
        })
    }
}

impl From<ByteMask> for Routing {
    fn from(mask: ByteMask) -> Self {
        Self::repeating(&mask, SEGMENT_BYTES)
    }
}

/// Whether the entries of a lane are free, zero, or the bytes of one lane in order.
fn is_whole(lane: &[u8]) -> bool {
    let mut filled = lane.iter().zip(0u8..).filter(|&(&entry, _)| entry != FREE);
    let Some((&first, at)) = filled.next() else { return true };
    if first == ZERO {
        return filled.all(|(&entry, _)| entry == ZERO);
    }
    let start = first.wrapping_sub(at);
    usize::from(start) % lane.len() == 0 && filled.all(|(&entry, at)| entry == start.wrapping_add(at))
}
