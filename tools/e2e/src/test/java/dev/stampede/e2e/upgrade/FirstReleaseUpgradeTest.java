package dev.stampede.e2e.upgrade;

/** That release had no backups. */
class FirstReleaseUpgradeTest extends UpgradeTest {

    FirstReleaseUpgradeTest() {
        super(Release.FIRST);
    }
}
