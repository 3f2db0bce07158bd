use crate::{read, try_read};

/// A PDF with a page for each content stream.
fn pdf(pages: &[String]) -> Vec<u8> {
    let kids: String = (0..pages.len()).map(|page| format!("{} 0 R ", 4 + 2 * page)).collect();
    let mut objects = vec![
        "<</Type/Catalog/Pages 2 0 R>>".to_owned(),
        format!("<</Type/Pages/Kids[{kids}]/Count {}>>", pages.len()),
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>".to_owned(),
    ];
    for content in pages {
        let next = objects.len() + 2;
        objects.push(format!(
            "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R>>>>/Contents {next} 0 R>>"
        ));
        objects.push(format!("<</Length {}>>\nstream\n{content}\nendstream", content.len()));
    }
    let (mut file, mut table) = (String::from("%PDF-1.4\n"), String::from("0000000000 65535 f \n"));
    for (object, number) in objects.iter().zip(1..) {
        table += &format!("{:010} 00000 n \n", file.len());
        file += &format!("{number} 0 obj\n{object}\nendobj\n");
    }
    let size = objects.len() + 1;
    format!("{file}xref\n0 {size}\n{table}trailer\n<</Size {size}/Root 1 0 R>>\nstartxref\n{}\n%%EOF", file.len())
        .into()
}

fn line(x: usize, row: usize, text: &str) -> String {
    format!("BT /F 10 Tf {x} {} Td ({text}) Tj ET\n", 740 - 13 * row)
}

const ANIMALS: [&str; 12] =
    ["otters", "herons", "swans", "eels", "pike", "voles", "coots", "frogs", "newts", "geese", "ducks", "carp"];
const PLACES: [&str; 4] = ["mill", "weir", "lock", "ford"];

fn sentence(page: usize, row: usize) -> String {
    format!("the {} by the {} are counted and", ANIMALS[row], PLACES[page])
}

/// Numbered lines under a running head, with a word broken at each page's first line.
pub fn bill() -> Vec<u8> {
    let page = |page: usize| {
        let mut content = line(250, 0, "Ferry Bill, as introduced") + &line(300, 54, &(page + 1).to_string());
        let lines = [
            format!("the keeper of the {} may then ad-", PLACES[page]),
            format!("minister the {} so that", PLACES[page]),
        ];
        for (text, row) in lines.into_iter().chain((0..12).map(|row| sentence(page, row))).zip(1..) {
            content += &(line(if row < 10 { 76 } else { 70 }, row + 3, &row.to_string()) + &line(100, row + 3, &text));
        }
        content
    };
    pdf(&[0, 1, 2, 3].map(page))
}

fn words(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn line_numbers_heads_page_numbers_and_hyphens_are_removed() {
    let page = |page: usize| {
        let rest: Vec<_> = (0..12).map(|row| sentence(page, row)).collect();
        format!("the keeper of the {0} may then administer the {0} so that {1}", PLACES[page], rest.join(" "))
    };
    assert_eq!(words(&read("pdf", bill()).text), [0, 1, 2, 3].map(page).join(" "));
}

#[test]
fn columns_are_read_one_after_the_other_whatever_the_order_of_drawing() {
    let content =
        (0..12).map(|row| line(320, row + 4, &sentence(1, row)) + &line(110, row + 4, &sentence(0, row))).collect();
    let columns: Vec<_> = (0..24).map(|index| sentence(index / 12, index % 12)).collect();
    assert_eq!(words(&read("pdf", pdf(&[content])).text), columns.join(" "));
}

#[test]
fn a_scan_without_tesseract_fails_with_what_to_install() {
    let image = "q 600 0 0 780 6 6 cm BI /W 2 /H 2 /BPC 8 /CS /G /F /AHx ID 00ff ff00> EI Q".to_owned();
    assert!(try_read("pdf", &pdf(&[image])).unwrap_err().to_string().contains("install tesseract-ocr"));
}
