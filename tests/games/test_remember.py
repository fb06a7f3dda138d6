from django.template import engines


def test_the_tag_renders_what_it_holds_afresh():
    source = "{% remember seat.name %}{{ seat.name }} {{ unnamed }}{% endremember %}"
    render = engines["django"].from_string(source).render
    assert render({"seat": {"name": "<b>"}, "unnamed": 1}) == "&lt;b&gt; 1"
    assert render({"seat": {"name": "<b>"}, "unnamed": 2}) == "&lt;b&gt; 2"
