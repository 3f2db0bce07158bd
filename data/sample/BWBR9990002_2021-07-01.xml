<?xml version="1.0" encoding="UTF-8"?>
<toestand bwb-id="BWBR9990002" inwerkingtreding="2021-07-01">
  <wetgeving xml:lang="nl">
    <intitule ondertekening_bron="2021-03-02">Besluit van 2 maart 2021, houdende nadere regels over veerponten</intitule>
    <citeertitel>Veerpontenbesluit</citeertitel>
    <wet-besluit><aanhef><al>Deze regeling is verzonnen. Zij is een voorbeeld en geen geldend recht.</al></aanhef><wettekst>
      <artikel>
        <kop><label>Artikel</label><nr>1</nr><titel>Aanvraag</titel></kop>
        <al>Een aanvraag als bedoeld in <extref doc="jci1.3:c:BWBR9990001&amp;artikel=2" bwb-id="BWBR9990001">artikel 2 van de Veerpontenwet</extref> vermeldt de naam van de pont.</al>
      </artikel>
      <artikel>
        <kop><label>Artikel</label><nr>2</nr><titel>Verlichting</titel></kop>
        <al>Voor de toepassing van <extref doc="jci1.3:c:BWBR9990001&amp;artikel=3a" bwb-id="BWBR9990001">artikel 3a van de Veerpontenwet</extref> voert een pont twee witte lichten.</al>
      </artikel>
    </wettekst></wet-besluit>
  </wetgeving>
</toestand>
