//! Lays the graph out in columns, with the sinks on the right, and draws it as SVG.

use std::collections::BTreeSet;

use sinkwatch_api::terminal::{clip, clip_start};

use super::graph::{Graph, Node};
use super::html::{Page, html};

const PAGE_WIDTH: usize = 1196;
const NODE_HEIGHT: usize = 44;
const ROW: usize = 56;
const GAP: usize = 36;
/// Of a character of the labels' font, rounded up.
const CELL: usize = 7;

/// How far each node is from a sink, by the longest way that does not turn back on itself.
fn depths(graph: &Graph) -> Vec<usize> {
    fn visit(graph: &Graph, node: usize, depths: &mut [Option<usize>], open: &mut BTreeSet<usize>) -> Option<usize> {
        if depths[node].is_none() && open.insert(node) {
            let next = graph.edges.range((node, 0)..(node + 1, 0));
            let deepest = next.filter_map(|(&(_, next), _)| visit(graph, next, depths, open)).max();
            depths[node] = Some(deepest.map_or(usize::from(!graph.sinks.contains(&node)), |depth| depth + 1));
        }
        depths[node]
    }
    let (mut depths, mut open) = (vec![None; graph.nodes.len()], BTreeSet::new());
    (0..graph.nodes.len()).map(|node| visit(graph, node, &mut depths, &mut open).unwrap_or(0)).collect()
}

/// Each node gets rows of its own for all that leads only to it, so that trails run level and seldom cross.
fn rows(graph: &Graph, depths: &[usize]) -> Vec<usize> {
    fn place(graph: &Graph, depths: &[usize], node: usize, row: usize, rows: &mut [Option<usize>]) -> usize {
        rows[node] = Some(row);
        let mut next = row;
        for &(from, _) in graph.edges.keys().filter(|&&(from, to)| to == node && depths[from] > depths[node]) {
            if rows[from].is_none() {
                next = place(graph, depths, from, next, rows);
            }
        }
        next.max(row + 1)
    }
    let (mut rows, mut order, mut next) = (vec![None; depths.len()], Vec::from_iter(0..depths.len()), 0);
    order.sort_by_key(|&node| (graph.edges.range((node, 0)..(node + 1, 0)).next().is_some(), depths[node] > 0));
    for node in order {
        if rows[node].is_none() {
            next = place(graph, depths, node, next, &mut rows);
        }
    }
    rows.into_iter().flatten().collect()
}

pub fn draw(page: &mut Page, graph: &Graph) {
    let depths = depths(graph);
    let (Some(&deepest), rows) = (depths.iter().max(), rows(graph, &depths)) else { return };
    let width = ((PAGE_WIDTH + GAP) / (deepest + 1)).saturating_sub(GAP).clamp(136, 260);
    let stride = (width + GAP).max(((PAGE_WIDTH - width) / deepest.max(1)).min(width + 3 * GAP));
    let corner = |node: usize| (1 + (deepest - depths[node]) * stride, 1 + rows[node] * ROW);
    let size = (deepest * stride + width + 2, rows.iter().max().unwrap_or(&0) * ROW + NODE_HEIGHT + 2);
    html!(page, "<h2>From source to sink</h2><div class=\"card scroll\">");
    html!(page, "<svg role=img aria-label=\"Graph\" width={0} height={1} viewBox=\"0 0 {0} {1}\">", size.0, size.1);
    for drawing_hot in [false, true] {
        for (&(from, to), _) in graph.edges.iter().filter(|&(_, &hot)| hot == drawing_hot) {
            let ((x1, y1), (x2, y2)) = (corner(from), corner(to));
            let (x1, y1, x2, y2) = (x1 + width, y1 + NODE_HEIGHT / 2, x2.saturating_sub(7), y2 + NODE_HEIGHT / 2);
            // It changes rows only in the last gap, where no node is in its way.
            let turn = (x2 + 7 + width).saturating_sub(stride);
            let (bend, class) = (turn.midpoint(x2), if drawing_hot { "hot" } else { "" });
            html!(page, "<path class=\"edge {}\" d=\"M{} {}H{}", class, x1, y1, turn);
            html!(page, "C{0} {1} {0} {2} {3} {2}\"/>", bend, y1, y2, x2);
            html!(page, "<path class=\"tip {}\" d=\"M{} {}v8l7-4z\"/>", class, x2, y2 - 4);
        }
    }
    for (index, Node { name, note, class, story, .. }) in graph.nodes.iter().enumerate() {
        let ((x, y), cells) = (corner(index), (width - 16) / CELL);
        story.iter().for_each(|story| html!(page, "<a href=\"#story-{}\">", story));
        html!(page, "<g class=\"node {}\"><title>{}: {}</title>", class, name, clip(note, 400));
        html!(page, "<rect x={} y={} width={} height={} rx=6 />", x, y, width, NODE_HEIGHT);
        html!(page, "<text class=name x={} y={}>{}</text>", x + 8, y + 18, clip(name, cells));
        // A path says most at its end.
        let note =
            if note.starts_with('/') && !note.contains(' ') { clip_start(note, cells) } else { clip(note, cells) };
        html!(page, "<text class=note x={} y={}>{}</text></g>", x + 8, y + 35, note);
        story.iter().for_each(|_| html!(page, "</a>"));
    }
    html!(
        page,
        "</svg></div><p class=faint>Red arrows lead to a violation. Amber on the left is text that is neither the \
         user's nor the model's; blue is a file or a memory that carried it.</p>\n"
    );
}
