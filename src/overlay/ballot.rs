//! Counts weighted votes for ids, which is how painted cells get smooth outlines and blend.

#[derive(Default)]
pub struct Ballot(Vec<(u16, i32)>);

impl Ballot {
    /// The winner, the runner-up, and the runner-up's share of their votes out of 255.
    ///
    /// `chosen` wins whatever its votes. With no rival, the winner is its own runner-up.
    pub fn count(
        &mut self,
        votes: impl IntoIterator<Item = (u16, i32)>,
        chosen: Option<u16>,
    ) -> (u16, u16, u8) {
        self.0.clear();
        for (id, weight) in votes {
            match self.0.iter_mut().find(|it| it.0 == id) {
                Some(known) => known.1 += weight,
                None => self.0.push((id, weight)),
            }
        }
        self.0.sort_unstable_by_key(|&(id, weight)| (Some(id) != chosen, -weight, id));
        match self.0[..] {
            [(first, most), (second, fewer), ..] => {
                (first, second, (255 * fewer / (most + fewer)) as u8)
            }
            _ => (self.0[0].0, self.0[0].0, 0),
        }
    }
}
