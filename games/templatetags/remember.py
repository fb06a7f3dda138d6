"""`{% remember names %}…{% endremember %}` only renders its content. It stays for compatibility."""

from django import template
from django.template.base import Parser, Token

register = template.Library()


class Block(template.Node):
    def __init__(self, names: object, nodelist: template.NodeList) -> None:
        self.names, self.nodelist = names, nodelist

    def render(self, context: template.Context) -> str:
        return self.nodelist.render(context)


@register.tag
def remember(parser: Parser, token: Token) -> Block:
    nodelist = parser.parse(("endremember",))
    parser.delete_first_token()
    return Block(token.split_contents()[1:], nodelist)
