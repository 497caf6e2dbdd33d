"""Compresses all sockets' messages with one quick compressor, which remembers nothing between them.

A zlib stream for each socket takes four times as long, and 40 KB of each connection's memory.
"""

from collections.abc import Sequence

from isal import isal_zlib
from websockets.extensions import Extension
from websockets.extensions.permessage_deflate import PerMessageDeflate, ServerPerMessageDeflateFactory
from websockets.frames import Frame, Opcode
from websockets.typing import ExtensionParameter

_WINDOW_BITS = 15
_FLUSH_MARK = 4
"""The bytes that end a flush, which RFC 7692 leaves off."""

_compressor = isal_zlib.compressobj(1, wbits=-_WINDOW_BITS)


class _Deflate(PerMessageDeflate):
    def encode(self, frame: Frame) -> Frame:
        if frame.opcode is not Opcode.TEXT or not frame.fin:
            return super().encode(frame)
        data = _compressor.compress(frame.data) + _compressor.flush(isal_zlib.Z_FULL_FLUSH)
        return Frame(frame.opcode, data[:-_FLUSH_MARK], fin=True, rsv1=True)


class Offer(ServerPerMessageDeflateFactory):
    def __init__(self) -> None:
        super().__init__(server_no_context_takeover=True, client_no_context_takeover=True)

    def process_request_params(
        self, params: Sequence[ExtensionParameter], accepted_extensions: Sequence[Extension]
    ) -> tuple[list[ExtensionParameter], PerMessageDeflate]:
        answer, usual = super().process_request_params(params, accepted_extensions)
        if usual.local_max_window_bits < _WINDOW_BITS:  # the client asked for that
            return answer, usual
        return answer, _Deflate(True, True, usual.remote_max_window_bits, _WINDOW_BITS)
