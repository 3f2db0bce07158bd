<?xml version="1.0" encoding="UTF-8"?>
<toestand bwb-id="BWBR9990001" inwerkingtreding="2019-01-01">
  <wetgeving xml:lang="nl">
    <intitule ondertekening_bron="2018-06-04">Wet van 4 juni 2018, houdende regels over veerponten</intitule>
    <citeertitel>Veerpontenwet</citeertitel>
    <wet-besluit><aanhef><al>Deze regeling is verzonnen. Zij is een voorbeeld en geen geldend recht.</al></aanhef><wettekst>
      <hoofdstuk><kop><label>Hoofdstuk</label><nr>1</nr><titel>Vergunningen</titel></kop>
      <artikel>
        <kop><label>Artikel</label><nr>1</nr><titel>Begrippen</titel></kop>
        <al>In deze wet wordt verstaan onder:</al>
        <lijst>
          <li><li.nr>a.</li.nr><al>veerman: degene die reizigers tegen betaling overzet;</al></li>
          <li><li.nr>b.</li.nr><al>veermeester: de ambtenaar die op de veerponten toeziet.</al></li>
        </lijst>
      </artikel>
      <artikel>
        <kop><label>Artikel</label><nr>2</nr><titel>Vergunning</titel></kop>
        <lid><lidnr>1</lidnr><al>De veermeester verleent op aanvraag een vergunning aan de veerman.</al></lid>
        <lid><lidnr>2</lidnr><al>De vergunning geldt voor drie jaren.</al></lid>
      </artikel>
      <artikel>
        <kop><label>Artikel</label><nr>3</nr><titel>Intrekking</titel></kop>
        <al>De veermeester kan de vergunning, bedoeld in <intref doc="jci1.3:c:BWBR9990001&amp;hoofdstuk=1&amp;artikel=2&amp;z=2019-01-01&amp;g=2019-01-01">artikel 2</intref>, intrekken indien de pont onveilig is.</al>
      </artikel>
      </hoofdstuk>
    </wettekst></wet-besluit>
  </wetgeving>
</toestand>
