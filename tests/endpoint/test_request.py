from grading_app.endpoint import chat_messages
from grading_app.model import Image, Message, ToolCall


def test_a_conversation_keeps_its_image_and_joins_tool_results_to_their_calls():
    turns = [
        Message("human", "Where?"),
        Message("model", "", (ToolCall("look", "{}"),)),
        Message("tool", "Oslo"),
        Message("user", "Sure?"),
    ]
    asked, called, result, again = chat_messages(turns, Image("image/png", b"png"))
    assert asked["content"][1] == {"type": "image_url", "image_url": {"url": "data:image/png;base64,cG5n"}}
    assert (asked["role"], called["role"]) == ("user", "assistant")
    assert result["tool_call_id"] == called["tool_calls"][0]["id"]
    assert again == {"role": "user", "content": "Sure?"}
