<?xml version="1.0" encoding="UTF-8"?>
<akomaNtoso xmlns="http://docs.oasis-open.org/legaldocml/ns/akn/3.0">
  <bill name="treaty">
    <meta>
      <identification source="#jurigraph">
        <FRBRWork>
          <FRBRthis value="/akn/un/bill/treaty/{{ date }}/draft/!main"/>
          <FRBRuri value="/akn/un/bill/treaty/{{ date }}/draft"/>
          <FRBRdate date="{{ date }}" name="latestSource"/>
          <FRBRauthor href="#jurigraph"/>
          <FRBRcountry value="un"/>
        </FRBRWork>
        <FRBRExpression>
          <FRBRthis value="/akn/un/bill/treaty/{{ date }}/draft/{{ language }}@/!main"/>
          <FRBRuri value="/akn/un/bill/treaty/{{ date }}/draft/{{ language }}@"/>
          <FRBRdate date="{{ date }}" name="latestSource"/>
          <FRBRauthor href="#jurigraph"/>
          <FRBRlanguage language="{{ language }}"/>
        </FRBRExpression>
        <FRBRManifestation>
          <FRBRthis value="/akn/un/bill/treaty/{{ date }}/draft/{{ language }}@/!main.xml"/>
          <FRBRuri value="/akn/un/bill/treaty/{{ date }}/draft/{{ language }}@.akn"/>
          <FRBRdate date="{{ date }}" name="latestSource"/>
          <FRBRauthor href="#jurigraph"/>
        </FRBRManifestation>
      </identification>
      <references source="#jurigraph">
        <TLCOrganization eId="jurigraph" href="/ontology/organization/jurigraph" showAs="Jurigraph"/>
        {%- for party in draft.parties %}
        <TLCOrganization eId="party_{{ loop.index }}" href="/ontology/organization/{{ party.party.code }}" showAs="{{ party.party.name }}"/>
        {%- endfor %}
      </references>
      <notes source="#jurigraph">
        <note eId="basis"><p>{{ draft.basis() }}</p></note>
        {%- for article in draft.articles %}
        <note eId="source_{{ loop.index }}" placementBase="#{% if let Some(number) = article.number %}art_{{ number }}{% else %}preamble{% endif %}"><p>{{ article.provenance() }}</p></note>
        {%- endfor %}
        {%- for note in draft.notes %}
        <note eId="note_{{ loop.index }}"><p>{{ note }}</p></note>
        {%- endfor %}
      </notes>
    </meta>
    <preface><p><docTitle>{{ draft.title }}</docTitle></p></preface>
    {%- if draft.articles[0].number.is_none() %}
    <preamble eId="preamble">
      {%- for article in draft.articles if article.number.is_none() %}{% for line in article.text.lines() %}
      <p>{{ line }}</p>
      {%- endfor %}{% endfor %}
    </preamble>
    {%- endif %}
    <body>
      {%- for article in draft.articles %}{% if let Some(number) = article.number %}
      <article eId="art_{{ number }}"{% if article.is_generated %} class="generated"{% endif %}>
        <num>Article {{ number }}</num>
        <heading>{{ article.heading }}</heading>
        <content>
          {%- for line in article.text.lines() %}
          <p>{{ line }}</p>
          {%- endfor %}
        </content>
      </article>
      {%- endif %}{% endfor %}
    </body>
  </bill>
</akomaNtoso>
