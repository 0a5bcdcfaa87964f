//! Tables as strips: narrow columns keep their width, and the wide ones share what is left.

use std::rc::Rc;

use kurbo::Rect;

use super::galley::{Galley, Strip, cost};
use super::lines::Typography;
use super::page::PageItem;
use crate::document::{Text, TextGrid};
use crate::scene::Face;

/// In ems.
const GUTTER: f64 = 0.6;

impl Galley<'_> {
    pub fn grid(&self, grid: &TextGrid) -> Vec<Strip> {
        let setting = self.setting(Face::Text, 1.0);
        let titles: Vec<_> = grid.head.iter().map(Text::strong).collect();
        let rows = std::iter::once(&titles).chain(&grid.rows);
        let edges = self.edges(rows, titles.len(), setting);

        let mut strips = self.row(&titles, &edges, setting);
        if let Some(tint) = self.inks.tint {
            for strip in &mut strips {
                strip.items.insert(
                    0,
                    PageItem::fill(Rect::new(0.0, 0.0, self.measure, strip.height), tint),
                );
            }
        }
        let head: Rc<[Strip]> = strips.clone().into();
        for (n, row) in grid.rows.iter().enumerate() {
            let mut lines = self.row(row, &edges, setting);
            lines
                .iter_mut()
                .for_each(|line| line.head = Some(head.clone()));
            if let Some(first) = lines.first_mut() {
                first.cost = match n {
                    _ if strips.is_empty() => 0.0,
                    0 => cost::AFTER_HEADING,
                    _ if n == 1 || n + 1 == grid.rows.len() => cost::IN_PARAGRAPH,
                    _ => cost::BETWEEN_ROWS,
                };
            }
            strips.extend(lines);
        }
        strips
    }

    /// Each column's left and right.
    fn edges<'a>(
        &self,
        rows: impl Iterator<Item = &'a Vec<Text>>,
        columns: usize,
        setting: Typography,
    ) -> Vec<(f64, f64)> {
        let gutter = self.size * GUTTER;
        let room = self.measure - gutter * (columns as f64 - 0.4);
        let mut wants = vec![(0.0_f64, 1.0_f64); columns];
        for (want, cell) in rows.flat_map(|cells| cells.iter().enumerate()) {
            let (least, whole) = setting.widths(cell, self.shaper);
            wants[want] = (
                wants[want].0.max(least.min(room / columns as f64)),
                wants[want].1.max(whole),
            );
        }
        let capped = |cap: f64| {
            wants
                .iter()
                .map(move |(least, whole)| whole.min(cap).max(*least))
        };
        let cap = super::greatest(0.0, room, |cap| capped(cap).sum::<f64>() <= room);
        let spread = room / capped(cap).sum::<f64>();
        let mut left = gutter * 0.3;
        let edges = capped(cap).map(|width| {
            let column = (left, left + width * spread);
            left = column.1 + gutter;
            column
        });
        edges.collect()
    }

    fn row(&self, cells: &[Text], edges: &[(f64, f64)], setting: Typography) -> Vec<Strip> {
        let mut strips: Vec<Strip> = Vec::new();
        for (cell, &(left, right)) in cells.iter().zip(edges) {
            for (n, line) in self.set(cell, setting, left, right).into_iter().enumerate() {
                match strips.get_mut(n) {
                    Some(strip) => strip.items.extend(line.items),
                    None => strips.push(Strip {
                        cost: if n == 0 { 0.0 } else { cost::IN_ROW },
                        ..line
                    }),
                }
            }
        }
        // Small type is small because room is short.
        let pad = (self.size - 6.5).max(0.0) * 0.5;
        strips.iter_mut().take(1).for_each(|first| first.lower(pad));
        if let Some(last) = strips.last_mut() {
            last.height += pad;
            let weight = if self.inks.tint.is_some() { 0.3 } else { 0.1 };
            last.items.push(PageItem::rule(
                last.height,
                self.measure,
                self.inks.hairline,
                weight,
            ));
        }
        strips
    }
}
