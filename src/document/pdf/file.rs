//! Pages as the objects of a PDF. Each is compressed as it comes, so a long booklet never holds its pictures.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Weak};

use kurbo::{Affine, Point, Rect, Shape, Size};
use pdf_writer::types::AnnotationType;
use pdf_writer::writers::Destination;
use pdf_writer::{Filter, Name, Pdf, Ref, TextStr};

use super::packed::{Packed, PackedScene, deflate};
use super::page::{Page, PageItem, fit};
use super::pen::{GRAIN, PdfPen, font_name, opacity_name};
use super::shaper::Shaper;
use crate::scene::{Face, Figure, Scene};

/// A place on a page, from its bottom left.
#[derive(Clone, Copy)]
struct Landing(Ref, Point);

struct Bookmark {
    title: String,
    landing: Landing,
    nested: Vec<Bookmark>,
}

/// A page that waits to learn where its links lead.
struct Leaf {
    id: Ref,
    size: Size,
    content: Ref,
    forms: Vec<Ref>,
    links: Vec<(Rect, String)>,
}

/// A scene and its plate, with the forms of the plate and the overlay, which later pages may share.
struct DrawnScene(Weak<Scene>, Weak<[Figure]>, [Ref; 2]);

pub struct File {
    pub pdf: Pdf,
    pub next: Ref,
    fonts: Ref,
    states: Ref,
    opacities: BTreeSet<u8>,
    drawn: Vec<DrawnScene>,
    leaves: Vec<Leaf>,
    anchors: BTreeMap<String, Landing>,
    bookmarks: Vec<Bookmark>,
}

fn pdf_rect(rect: Rect) -> pdf_writer::Rect {
    pdf_writer::Rect::new(
        rect.x0 as f32,
        rect.y0 as f32,
        rect.x1 as f32,
        rect.y1 as f32,
    )
}

fn matrix(transform: Affine) -> [f32; 6] {
    transform.as_coeffs().map(|coefficient| coefficient as f32)
}

fn form_name(form: Ref) -> String {
    format!("x{}", form.get())
}

impl Landing {
    fn write(self, destination: Destination) {
        destination
            .page(self.0)
            .xyz(self.1.x.round() as f32, self.1.y.round() as f32, None);
    }
}

impl File {
    pub fn new() -> Self {
        let mut next = Ref::new(1);
        Self {
            pdf: Pdf::new(),
            fonts: next.bump(),
            states: next.bump(),
            next,
            opacities: BTreeSet::new(),
            drawn: Vec::new(),
            leaves: Vec::new(),
            anchors: BTreeMap::new(),
            bookmarks: Vec::new(),
        }
    }

    pub fn pages(&self) -> usize {
        self.leaves.len()
    }

    pub fn stream(&mut self, data: &[u8]) -> Ref {
        let id = self.next.bump();
        self.pdf
            .stream(id, &deflate(data))
            .filter(Filter::FlateDecode);
        id
    }

    fn form(&mut self, packed: Packed, size: Size) -> Ref {
        self.opacities.extend(packed.opacities);
        let id = self.next.bump();
        let mut form = self.pdf.form_xobject(id, &packed.content);
        form.bbox(pdf_rect((size * GRAIN).to_rect()))
            .filter(Filter::FlateDecode);
        form.resources()
            .pair(Name(b"Font"), self.fonts)
            .pair(Name(b"ExtGState"), self.states);
        id
    }

    fn forms(&mut self, scene: &Arc<Scene>, shaper: &Shaper) -> [Ref; 2] {
        if let Some(drawn) = self
            .drawn
            .iter()
            .find(|drawn| drawn.0.ptr_eq(&Arc::downgrade(scene)))
        {
            return drawn.2;
        }
        let shared = self
            .drawn
            .iter()
            .find(|drawn| drawn.1.ptr_eq(&Arc::downgrade(&scene.plate)))
            .map(|drawn| drawn.2);
        let plate = match shared {
            Some([plate, _]) => plate,
            None => self.form(Packed::of(&scene.plate, None), scene.size),
        };
        self.lay_over(plate, scene, shaper)
    }

    /// Takes in a scene whose plate is already packed. Pages can then show what this gives.
    pub fn unpack(&mut self, packed: PackedScene, shaper: &Shaper) -> Arc<Scene> {
        let plate = self.form(packed.plate, packed.rest.size);
        let scene = Arc::new(packed.rest);
        self.lay_over(plate, &scene, shaper);
        scene
    }

    fn lay_over(&mut self, plate: Ref, scene: &Arc<Scene>, shaper: &Shaper) -> [Ref; 2] {
        let overlay = Packed::of(&scene.overlay, Some(shaper));
        let forms = [plate, self.form(overlay, scene.size)];
        self.drawn.retain(|drawn| drawn.1.strong_count() > 0);
        self.drawn.push(DrawnScene(
            Arc::downgrade(scene),
            Arc::downgrade(&scene.plate),
            forms,
        ));
        forms
    }

    pub fn add(&mut self, page: Page, shaper: &Shaper) {
        let id = self.next.bump();
        let upright = Affine::FLIP_Y.then_translate((0.0, page.size.height).into());
        let mut drawings = Vec::new();
        let mut links = Vec::new();
        for item in &page.items {
            match item {
                PageItem::Drawing {
                    scene,
                    window,
                    frame,
                } => drawings.push((self.forms(scene, shaper), window, frame)),
                PageItem::Link { over, id } => {
                    links.push((upright.transform_rect_bbox(*over), id.clone()))
                }
                PageItem::Anchor { at, id: name } => {
                    _ = self
                        .anchors
                        .entry(name.clone())
                        .or_insert(Landing(id, upright * *at))
                }
                PageItem::Bookmark { at, title, nested } => {
                    let bookmark = Bookmark {
                        title: title.clone(),
                        landing: Landing(id, upright * *at),
                        nested: Vec::new(),
                    };
                    match self.bookmarks.last_mut() {
                        Some(parent) if *nested => parent.nested.push(bookmark),
                        _ => self.bookmarks.push(bookmark),
                    }
                }
                PageItem::Words { .. } | PageItem::Figure(_) => {}
            }
        }

        let mut pen = PdfPen::new(Some(shaper), &mut self.opacities);
        pen.content
            .transform(matrix(upright.pre_scale(1.0 / GRAIN)));
        for &(forms, window, frame) in &drawings {
            pen.clipped(&frame.to_path(0.1), |pen| {
                pen.content.transform(matrix(
                    fit(*window, *frame)
                        .pre_scale(1.0 / GRAIN)
                        .then_scale(GRAIN),
                ));
                forms
                    .iter()
                    .for_each(|form| _ = pen.content.x_object(Name(form_name(*form).as_bytes())));
            });
        }
        // Tints go down before any type, or they would clip the line above.
        for item in &page.items {
            if let PageItem::Figure(figure) = item {
                pen.figure(figure);
            }
        }
        for item in &page.items {
            if let PageItem::Words {
                glyphs,
                face,
                size,
                at,
                colour,
            } = item
            {
                pen.words(glyphs, *face, *size, *at, *colour);
            }
        }
        let content = pen.content.finish();
        let content = self.stream(&content);
        let forms = drawings.iter().flat_map(|drawing| drawing.0).collect();
        self.leaves.push(Leaf {
            id,
            size: page.size,
            content,
            forms,
            links,
        });
    }

    pub fn finish(mut self, title: &str, shaper: &Shaper) -> Vec<u8> {
        let [catalogue, tree, outline, about] = [(); 4].map(|()| self.next.bump());
        let faces = Face::ALL.map(|face| (font_name(face), shaper.faces[face as usize].borrow()));
        let used = faces.iter().filter(|(_, in_use)| in_use.used.len() > 1);
        let fonts: Vec<_> = used
            .map(|(name, in_use)| (Name(name), self.embed(in_use)))
            .collect();
        self.pdf.indirect(self.fonts).dict().pairs(fonts);
        let mut states = self.pdf.indirect(self.states).dict();
        for &opacity in &self.opacities {
            let share = f32::from(opacity) / 255.0;
            let mut state = states.insert(Name(opacity_name(opacity).as_bytes())).dict();
            state.pair(Name(b"ca"), share).pair(Name(b"CA"), share);
        }
        drop(states);

        let leaves = std::mem::take(&mut self.leaves);
        leaves.iter().for_each(|leaf| self.bind(leaf, tree));
        self.pdf
            .pages(tree)
            .kids(leaves.iter().map(|leaf| leaf.id))
            .count(leaves.len() as i32);
        let bookmarks = std::mem::take(&mut self.bookmarks);
        let ends = self.outline(&bookmarks, outline);
        let mut root = self.pdf.outline(outline);
        if let Some((first, last)) = ends {
            root.first(first).last(last).count(bookmarks.len() as i32);
        }
        drop(root);
        self.pdf
            .catalog(catalogue)
            .pages(tree)
            .outlines(outline)
            .lang(TextStr("en-GB"));
        self.pdf
            .document_info(about)
            .title(TextStr(title))
            .creator(TextStr(env!("CARGO_PKG_NAME")));
        self.pdf.finish()
    }

    fn bind(&mut self, leaf: &Leaf, tree: Ref) {
        let mut notes = Vec::new();
        for (over, landing) in leaf
            .links
            .iter()
            .filter_map(|(over, id)| Some((over, self.anchors.get(id)?)))
        {
            let id = self.next.bump();
            let mut note = self.pdf.annotation(id);
            note.subtype(AnnotationType::Link)
                .rect(pdf_rect(over.round()))
                .border(0.0, 0.0, 0.0, None);
            landing.write(note.insert(Name(b"Dest")).start());
            notes.push(id);
        }
        let mut page = self.pdf.page(leaf.id);
        page.parent(tree)
            .media_box(pdf_rect(leaf.size.to_rect()))
            .contents(leaf.content)
            .annotations(notes);
        // A page names only its own forms, so a handout cut from the file takes no secret with it.
        let mut resources = page.resources();
        resources
            .pair(Name(b"Font"), self.fonts)
            .pair(Name(b"ExtGState"), self.states);
        let mut forms = resources.x_objects();
        leaf.forms
            .iter()
            .for_each(|form| _ = forms.pair(Name(form_name(*form).as_bytes()), *form));
    }

    /// The first item written and the last.
    fn outline(&mut self, bookmarks: &[Bookmark], parent: Ref) -> Option<(Ref, Ref)> {
        let ids: Vec<_> = bookmarks.iter().map(|_| self.next.bump()).collect();
        for (n, bookmark) in bookmarks.iter().enumerate() {
            let nested = self.outline(&bookmark.nested, ids[n]);
            let mut item = self.pdf.outline_item(ids[n]);
            item.title(TextStr(&bookmark.title)).parent(parent);
            bookmark.landing.write(item.dest());
            if n > 0 {
                item.prev(ids[n - 1]);
            }
            if let Some(next) = ids.get(n + 1) {
                item.next(*next);
            }
            if let Some((first, last)) = nested {
                // A count below zero folds it shut.
                item.first(first)
                    .last(last)
                    .count(-(bookmark.nested.len() as i32));
            }
        }
        ids.first().copied().zip(ids.last().copied())
    }
}
