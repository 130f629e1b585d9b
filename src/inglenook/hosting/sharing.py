"""Who can reach a running server just now."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from inglenook.hosting.reach import Reach, remember
from inglenook.hosting.tunnel import Tunnel, TunnelStatus


class Sharing:
    """`fixed` is for a server behind a proxy, whose owner could only lock themselves out."""

    def __init__(
        self,
        reach: Reach | None = None,
        file: Path | None = None,
        *,
        fixed: bool = False,
        announce: Callable[[TunnelStatus], object] = lambda _: None,
    ) -> None:
        self.reach = reach or Reach()
        self.fixed = fixed
        self.port = 0
        self.invited_to: dict[str, str] = {}
        """By campaign, the address from outside that its host last saw in the invite."""
        self._file = file
        self._announce = announce
        self._tunnel: Tunnel | None = None

    @property
    def tunnel(self) -> TunnelStatus | None:
        tunnel = self._tunnel
        return tunnel.status if tunnel else None

    @property
    def public_url(self) -> str | None:
        """The address from outside just now. A quick tunnel's changes while the server runs."""
        tunnel = self.tunnel
        return tunnel.address if tunnel else self.reach.public_url

    @property
    def summary(self) -> str:
        shared, tunnel = self.reach.shared, self.tunnel
        if tunnel.state == "online" if tunnel else self.reach.public_url:
            return f"The table is open to the internet{' and this Wi-Fi' if shared else ''}."
        near = "Devices on this Wi-Fi" if shared else "Only this computer"
        return f"{near} can reach the table.{' It is not online yet.' if tunnel else ''}"

    def news_for(self, campaign: str) -> str:
        """What its host must hear, having sent out links that now lead nowhere."""
        if not self.reach.tunnel or self.invited_to.get(campaign) in (None, self.public_url):
            return ""
        if self.public_url:
            return "The online address has changed. Send your players the new link."
        return "The table has gone offline, and players elsewhere are cut off."

    @contextmanager
    def serving(self, port: int) -> Iterator[None]:
        self.port = port
        self._run_tunnel(self.reach.tunnel)
        try:
            yield
        finally:
            self._run_tunnel(False)

    def change(self, reach: Reach) -> None:
        """All but the listening socket, which is the server's to move."""
        self.reach = reach
        self._run_tunnel(reach.tunnel)
        if self._file:
            remember(reach, self._file)

    def _run_tunnel(self, wanted: bool) -> None:
        if self._tunnel and (not wanted or self._tunnel.status.state == "blocked"):
            self._tunnel.close()
            self._tunnel = None
        if wanted and not self._tunnel:
            self._tunnel = Tunnel(self.port, self._tunnel_changed)

    def _tunnel_changed(self, status: TunnelStatus) -> None:
        if status.waited == 0:
            self._announce(status)
