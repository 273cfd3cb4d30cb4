//! The copies of a shape on a board, numbered, with the tables that the search looks them up in.

use rustc_hash::FxHashMap;

use super::bits::Bits;

/// Two cells, by number.
pub type Pair = [u16; 2];

/// A symmetry of the board, as it permutes cells and copies.
pub struct Turn {
    /// Its number in the `cards` format.
    pub number: u8,
    /// The place of its inverse in [`Board::turns`].
    pub inverse: usize,
    pub cells: Vec<u16>,
    pub copies: Vec<u16>,
}

/// Cell (x, y) has the number `x * height + y`.
pub struct Board {
    pub height: usize,
    pub cells: usize,
    pub copies: usize,
    /// The number of cells in the shape.
    pub size: usize,
    /// The identity comes first.
    pub turns: Vec<Turn>,
    /// For each cell, the copies that hold it.
    pub through: Vec<Bits>,
    /// For each copy, its cells.
    pub masks: Vec<Bits>,
    /// Every two cells that share a copy.
    pub pairs: Vec<Pair>,
    /// For each of those pairs, the copies that hold it.
    pub holders: Vec<Vec<u16>>,
    /// For each cell, the numbers of its pairs.
    pub pairs_at: Vec<Vec<u32>>,
    copy_cells: Vec<u16>,
    copy_pairs: Vec<u32>,
}

impl Board {
    pub fn new(shape: &[(i32, i32)], width: usize, height: usize) -> Self {
        let cells = width * height;
        let lists = placements(shape, width as i32, height as i32);
        let mut board = Self {
            height,
            cells,
            copies: lists.len(),
            size: shape.len(),
            turns: turns(&lists, width as i32, height as i32),
            through: vec![Bits::empty(lists.len()); cells],
            masks: lists.iter().map(|list| Bits::of(cells, list.iter().map(|&cell| cell.into()))).collect(),
            pairs: Vec::new(),
            holders: Vec::new(),
            pairs_at: vec![Vec::new(); cells],
            copy_cells: lists.concat(),
            copy_pairs: Vec::new(),
        };
        let mut numbers = FxHashMap::default();
        for (copy, list) in lists.iter().enumerate() {
            for (place, &second) in list.iter().enumerate() {
                board.through[usize::from(second)].insert(copy);
                for &first in &list[..place] {
                    let number = *numbers.entry([first, second]).or_insert_with(|| {
                        let number = board.pairs.len() as u32;
                        [first, second]
                            .iter()
                            .for_each(|&cell| board.pairs_at[usize::from(cell)].push(number));
                        board.pairs.push([first, second]);
                        board.holders.push(Vec::new());
                        number
                    });
                    board.holders[number as usize].push(copy as u16);
                    board.copy_pairs.push(number);
                }
            }
        }
        board
    }

    /// A copy's cells, in increasing order.
    #[inline]
    pub fn cells_of(&self, copy: usize) -> &[u16] {
        &self.copy_cells[copy * self.size..][..self.size]
    }

    /// The numbers of a copy's pairs: its second cell with the first, its third with those two, and so on.
    #[inline]
    pub fn pairs_of(&self, copy: usize) -> &[u32] {
        let count = self.size * (self.size - 1) / 2;
        &self.copy_pairs[copy * count..][..count]
    }

    /// The number of a pair, lower cell first, if some copy holds it.
    pub fn pair_number(&self, pair: Pair) -> Option<u32> {
        self.pairs_at[usize::from(pair[0])]
            .iter()
            .copied()
            .find(|&number| self.pairs[number as usize] == pair)
    }

    /// The copies that hold both cells.
    pub fn holding(&self, pair: Pair) -> Bits {
        self.through[usize::from(pair[0])].and(&self.through[usize::from(pair[1])])
    }

    /// The cells of these copies.
    pub fn span(&self, copies: &Bits) -> Bits {
        let mut span = Bits::empty(self.cells);
        copies.iter().for_each(|copy| span |= &self.masks[copy]);
        span
    }

    pub fn turn_cells(&self, turn: usize, cells: &Bits) -> Bits {
        permute(turn, &self.turns[turn].cells, cells)
    }

    pub fn turn_copies(&self, turn: usize, copies: &Bits) -> Bits {
        permute(turn, &self.turns[turn].copies, copies)
    }
}

fn permute(turn: usize, images: &[u16], set: &Bits) -> Bits {
    if turn == 0 {
        set.clone()
    } else {
        Bits::of(images.len(), set.iter().map(|member| images[member].into()))
    }
}

/// The images of some points under a symmetry, shifted to the corner of their box.
fn turned(number: u8, points: &[(i32, i32)]) -> Vec<(i32, i32)> {
    let images = points.iter().map(|&(x, y)| {
        let (x, y) = (if number & 2 == 0 { x } else { -x }, if number & 4 == 0 { y } else { -y });
        if number & 1 == 0 { (x, y) } else { (y, x) }
    });
    let corner = images.clone().fold((i32::MAX, i32::MAX), |least, (x, y)| (least.0.min(x), least.1.min(y)));
    images.map(|(x, y)| (x - corner.0, y - corner.1)).collect()
}

/// The distinct copies, each as its sorted cells, in sorted order.
fn placements(shape: &[(i32, i32)], width: i32, height: i32) -> Vec<Vec<u16>> {
    let mut lists = Vec::new();
    for number in 0..8 {
        let mut image = turned(number, shape);
        image.sort_unstable();
        let far = image.iter().fold((0, 0), |most, &(x, y)| (x.max(most.0), y.max(most.1)));
        for left in 0..width - far.0 {
            for bottom in 0..height - far.1 {
                lists.push(image.iter().map(|(x, y)| ((x + left) * height + y + bottom) as u16).collect());
            }
        }
    }
    lists.sort_unstable();
    lists.dedup();
    lists
}

fn turns(lists: &[Vec<u16>], width: i32, height: i32) -> Vec<Turn> {
    let points: Vec<_> = (0..width).flat_map(|x| (0..height).map(move |y| (x, y))).collect();
    let numbers: Vec<u8> = (0..8).filter(|number| number & 1 == 0 || width == height).collect();
    let turn = |&number: &u8| {
        let cells: Vec<u16> = turned(number, &points).iter().map(|(x, y)| (x * height + y) as u16).collect();
        let image = |list: &Vec<u16>| {
            let mut image: Vec<u16> = list.iter().map(|&cell| cells[usize::from(cell)]).collect();
            image.sort_unstable();
            lists.partition_point(|list| *list < image) as u16
        };
        // The two quarter turns undo each other, and every other symmetry undoes itself.
        let inverse = if matches!(number, 3 | 5) { 8 - number } else { number };
        let inverse = numbers.partition_point(|&other| other < inverse);
        Turn { number, inverse, copies: lists.iter().map(image).collect(), cells }
    };
    numbers.iter().map(turn).collect()
}
