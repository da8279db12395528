"""People, messages, buttons and pop-ups, as a chat's members see them."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bot.practice.standin.wire import Json

File = tuple[str, bytes]

NOTIFIED_MENTIONS = 5
_MENTION = "tg://user?id="


@dataclass(eq=False)
class Person:
    id: int
    first_name: str
    last_name: str | None = None
    username: str | None = None
    language_code: str | None = None
    is_bot: bool = False

    def as_json(self) -> Json:
        return {name: value for name, value in vars(self).items() if value is not None}


BOT = Person(7_000_000_001, "Touchline", username="touchline_bot", is_bot=True)
ANONYMOUS_ADMIN = Person(1_087_968_824, "Group", username="GroupAnonymousBot", is_bot=True)


class Button(NamedTuple):
    text: str
    data: str


class Popup(NamedTuple):
    text: str
    alert: bool = False
    url: str | None = None


@dataclass(eq=False)
class Message:
    sender: Person
    text: str = ""  # plain; the caption of a photo or document
    html: str = field(default="", repr=False)
    entities: list[Json] = field(default_factory=list, repr=False)
    buttons: list[list[Button]] = field(default_factory=list, repr=False)
    force_reply: bool = False
    placeholder: str = field(default="", repr=False)  # what a forced reply suggests in the input field
    photo: bytes | None = field(default=None, repr=False)
    document: File | None = field(default=None, repr=False)
    thread: int | None = None
    reply_to: "Message | None" = field(default=None, repr=False)
    edits: int = 0
    # The chat sets these when the message is posted.
    id: int = 0
    date: int = field(default=0, repr=False)
    origin: Json = field(default_factory=dict, repr=False)  # the chat as it was then: an upgrade changes it
    file_id: str = field(default="", repr=False)

    @property
    def from_bot(self) -> bool:
        return self.sender is BOT

    @property
    def notified(self) -> list[int]:
        """The ids of those whose phones ring for being mentioned."""
        links = [entity.get("url", "") for entity in self.entities]
        return [int(link.removeprefix(_MENTION)) for link in links if link.startswith(_MENTION)][:NOTIFIED_MENTIONS]

    def as_json(self, *, with_reply: bool = True) -> Json:
        body = {"message_id": self.id, "date": self.date, "chat": self.origin, "from": self.sender.as_json()}
        file = {"file_id": self.file_id, "file_unique_id": self.file_id}
        if self.photo is not None:
            body["photo"] = [file | {"width": 1280, "height": 720, "file_size": len(self.photo)}]
        if self.document:
            body["document"] = file | {"file_name": self.document[0], "file_size": len(self.document[1])}
        if self.text:
            body["caption" if self.file_id else "text"] = self.text
        if self.entities:
            body["caption_entities" if self.file_id else "entities"] = self.entities
        if self.buttons:
            rows = [[{"text": key.text, "callback_data": key.data} for key in row] for row in self.buttons]
            body["reply_markup"] = {"inline_keyboard": rows}
        if self.sender is ANONYMOUS_ADMIN:
            body["sender_chat"] = self.origin
        if self.thread:
            body |= {"message_thread_id": self.thread, "is_topic_message": True}
        return body | self._reply_fields() if with_reply else body

    def _reply_fields(self) -> Json:
        if self.reply_to:
            fields: Json = {"reply_to_message": self.reply_to.as_json(with_reply=False)}
            if self.origin["type"] == "supergroup" and not self.thread:
                fields["message_thread_id"] = self.reply_to.id  # a chain of replies, which is no topic
            return fields
        if self.thread:  # whatever is said in a topic replies to the topic's opening
            opening = {"message_id": self.thread, "date": self.date, "chat": self.origin}
            return {"reply_to_message": opening | {"forum_topic_created": {"name": "Topic", "icon_color": 0}}}
        return {}
